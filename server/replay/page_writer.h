#pragma once

#include <ostream>
#include <string>

namespace sortie::server {

// Writes the debrief's page, with its data in between as compressed lines of JSON. The data is in
// base 64, so nothing that a host named can become markup.
class PageWriter {
 public:
  explicit PageWriter(std::ostream& out);

  void Add(const std::string& lines);
  void Finish();

 private:
  void Flush();

  std::ostream& out_;
  std::string lines_;
};

}  // namespace sortie::server
