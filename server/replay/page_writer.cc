#include "server/replay/page_writer.h"

#include <zlib.h>

#include "absl/strings/escaping.h"
#include "server/viewer/page.h"

namespace sortie::server {

namespace {

constexpr size_t kChunkBytes = size_t{1} << 20U;

}  // namespace

PageWriter::PageWriter(std::ostream& out) : out_(out) { out_ << PageBeforeData("'none'"); }

void PageWriter::Add(const std::string& lines) {
  lines_ += lines;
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
  out_ << PageAfterData();
}

}  // namespace sortie::server
