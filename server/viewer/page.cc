#include "server/viewer/page.h"

#include "absl/strings/str_replace.h"

namespace sortie::server {

// Made by the build from the files in page/.
extern const char kPageBeforeData[];
extern const char kPageAfterData[];

std::string PageBeforeData(const char* may_connect_to) {
  return absl::StrReplaceAll(kPageBeforeData, {{"@CONNECT@", may_connect_to}});
}

const char* PageAfterData() { return kPageAfterData; }

}  // namespace sortie::server
