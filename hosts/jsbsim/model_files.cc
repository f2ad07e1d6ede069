#include "hosts/jsbsim/model_files.h"

#include <algorithm>
#include <pugixml.hpp>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "hosts/jsbsim/units.h"
#include "hosts/jsbsim/wiring.h"

namespace sortie::jsbsim {
namespace {

namespace fs = std::filesystem;

// Where JSBSim looks for the file that an element names.
fs::path Find(const fs::path& root, const fs::path& folder, const std::string& name) {
  std::error_code ignored;
  for (const fs::path& place :
       {folder, folder / "Systems", folder / "Engines", root / "systems", root / "engine"}) {
    for (const char* ending : {"", ".xml"}) {
      if (fs::is_regular_file(place / (name + ending), ignored)) return place / (name + ending);
    }
  }
  return {};
}

// The words of a text that could be properties, as opposed to numbers and comparisons.
void AddProperties(const std::string& text, std::set<std::string>& names) {
  for (absl::string_view word : absl::StrSplit(text, absl::ByAnyChar(" \t\r\n"))) {
    absl::ConsumePrefix(&word, "-");
    const auto is_allowed = [](char c) {
      return absl::ascii_isalnum(c) || std::string_view("/-_.[]").find(c) != std::string_view::npos;
    };
    if (word.find('/') != word.npos && (word[0] == '/' || absl::ascii_isalpha(word[0])) &&
        std::ranges::all_of(word, is_allowed))
      names.insert(PlainName(std::string(word)));
  }
}

}  // namespace

ModelFiles::ModelFiles(const fs::path& root, const fs::path& main_file) {
  const pugi::xpath_query reads(
      "//*[self::function or self::table or self::channel]//*[not(self::output or "
      "ancestor-or-self::description or ancestor-or-self::documentation)]/text() | "
      "//channel//@value | //channel/@execute");
  const pugi::xpath_query writes(
      "//channel//output/text() | //channel/*/@name | //function/@name | //table/@name | "
      "//property[not(ancestor::function or ancestor::channel)]/text()");
  std::set<std::string> written;
  std::set<fs::path> seen;
  for (std::vector<fs::path> files = {root / main_file}; !files.empty();) {
    const fs::path file = std::move(files.back());
    files.pop_back();
    pugi::xml_document document;
    if (!seen.insert(file).second || !document.load_file(file.c_str())) continue;
    for (const pugi::xpath_node& named : document.select_nodes("//@file"))
      files.push_back(Find(root, root / main_file.parent_path(), named.attribute().value()));
    for (const auto& [query, names] : {std::pair(&reads, &inputs), std::pair(&writes, &written)}) {
      for (const pugi::xpath_node& found : document.select_nodes(*query))
        AddProperties(found.attribute() ? found.attribute().value() : found.node().value(), *names);
    }
    const pugi::xml_node rotor = document.child("rotor").child("diameter");
    const std::string_view unit = rotor.attribute("unit").value();
    rotor_m = std::max(rotor_m, rotor.text().as_double() * (unit == "M"    ? 1
                                                            : unit == "IN" ? kFootM / 12
                                                                           : kFootM));
    const pugi::xml_node turbine = document.child("turbine_engine");
    if (turbine.child("augmented").text().as_int() != 1) continue;
    const int method = turbine.child("augmethod").text().as_int();
    if (method != 0) afterburner = method == 1 ? Afterburner::kAtTheStop : Afterburner::kBeyondOne;
  }
  std::erase_if(inputs, [&](const std::string& name) { return written.contains(name); });
}

}  // namespace sortie::jsbsim
