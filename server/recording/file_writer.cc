#include "server/recording/file_writer.h"

#include <cerrno>
#include <stdexcept>
#include <system_error>
#include <utility>

#include "server/recording/format.h"

namespace sortie::server {
namespace {

// Each frame ends with a checksum, so damage is found within this many bytes.
constexpr size_t kFrameBytes = size_t{1} << 20U;

std::runtime_error DiskError() {
  return std::runtime_error("the file cannot be written: " +
                            std::generic_category().message(errno != 0 ? errno : EIO));
}

}  // namespace

FileWriter::FileWriter(std::unique_ptr<std::ostream> file)
    : file_(std::move(file)), context_(ZSTD_createCCtx(), ZSTD_freeCCtx) {
  if (!*file_) throw DiskError();
  ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_compressionLevel, 1);
  ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_checksumFlag, 1);
}

void FileWriter::Pack(std::string_view records, bool ends_frame, std::string& bytes) {
  in_frame_ = ends_frame ? 0 : in_frame_ + records.size();
  ZSTD_inBuffer in{records.data(), records.size(), 0};
  for (size_t left = 1; left != 0;) {
    const size_t used = bytes.size();
    bytes.resize(used + ZSTD_compressBound(in.size - in.pos) + left);
    ZSTD_outBuffer out{bytes.data(), bytes.size(), used};
    left = ZSTD_compressStream2(context_.get(), &out, &in, ends_frame ? ZSTD_e_end : ZSTD_e_flush);
    if (ZSTD_isError(left) != 0) throw std::runtime_error(ZSTD_getErrorName(left));
    bytes.resize(out.pos);
  }
}

size_t FileWriter::Write(std::string_view records, bool last) {
  std::string bytes;
  if (!std::exchange(begun_, true)) {
    bytes = kRecordingMagic;
    AppendWord(kRecordingFormat, bytes);
  }
  if (last && in_frame_ > 0) Pack("", /*ends_frame=*/true, bytes);
  Pack(records, last || in_frame_ + records.size() >= kFrameBytes, bytes);
  errno = 0;
  if (!file_->write(bytes.data(), static_cast<std::streamsize>(bytes.size())).flush())
    throw DiskError();
  return bytes.size();
}

}  // namespace sortie::server
