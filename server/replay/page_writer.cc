#include "server/replay/page_writer.h"

#include <zlib.h>

#include "absl/strings/escaping.h"

namespace sortie::server {

// Made by the build from the files in page/.
extern const char kPageBeforeData[];
extern const char kPageAfterData[];

namespace {

constexpr size_t kChunkBytes = size_t{1} << 20U;

}  // namespace

PageWriter::PageWriter(std::ostream& out) : out_(out) { out_ << kPageBeforeData; }

void PageWriter::Add(const nlohmann::json& line) {
  lines_ += line.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  lines_ += '\n';
  if (lines_.size() >= kChunkBytes) Flush();
}

void PageWriter::Flush() {
  uLongf size = compressBound(lines_.size());
  std::string packed(size, '\0');
  if (compress(reinterpret_cast<Bytef*>(packed.data()), &size,
               reinterpret_cast<const Bytef*>(lines_.data()), lines_.size()) != Z_OK) {
    throw std::runtime_error("the debrief's data cannot be compressed");
  }
  packed.resize(size);
  out_ << R"(<script type="text/plain" class="flight">)" << absl::Base64Escape(packed)
       << "</script>\n";
  lines_.clear();
}

void PageWriter::Finish() {
  Flush();
  out_ << kPageAfterData;
}

}  // namespace sortie::server
