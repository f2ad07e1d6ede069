#pragma once

#include <zstd.h>

#include <memory>
#include <ostream>
#include <string>
#include <string_view>

namespace sortie::server {

// Compresses one recording's records into its file. Everything written can be read back even if
// nothing more ever is.
class FileWriter {
 public:
  explicit FileWriter(std::unique_ptr<std::ostream> file);

  // Returns the bytes that the file has grown by. The `last` records get a frame to themselves.
  // Throws std::runtime_error.
  size_t Write(std::string_view records, bool last);

 private:
  void Pack(std::string_view records, bool ends_frame, std::string& bytes);

  std::unique_ptr<std::ostream> file_;
  std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context_;
  size_t in_frame_ = 0;
  bool begun_ = false;
};

}  // namespace sortie::server
