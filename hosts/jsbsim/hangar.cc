#include "hosts/jsbsim/hangar.h"

#include <pugixml.hpp>
#include <sstream>
#include <stdexcept>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "hosts/jsbsim/pipit.h"
#include "hosts/jsbsim/shrike.h"
#include "hosts/jsbsim/wiring.h"

namespace sortie::jsbsim {
namespace {

namespace fs = std::filesystem;

// Tables are laid out by their line ends.
constexpr unsigned kKeepLayout = pugi::parse_default | pugi::parse_ws_pcdata | pugi::parse_comments;

fs::path MainFile(const std::string& name) { return fs::path("aircraft") / name / (name + ".xml"); }

void CheckPresent(const fs::path& root, const std::string& name) {
  constexpr size_t kMostListed = 20;
  std::error_code ignored;
  if (!fs::is_directory(root / "aircraft", ignored)) {
    throw std::runtime_error("--root " + root.string() +
                             " has no aircraft/ folder; name the folder that holds aircraft/ and "
                             "engine/");
  }
  const bool plain = name.find_first_of("/\"<&") == std::string::npos && !name.starts_with('.');
  if (plain && fs::is_regular_file(root / MainFile(name), ignored)) return;
  std::set<std::string> others;
  for (const fs::directory_entry& entry : fs::directory_iterator(root / "aircraft")) {
    const std::string other = entry.path().filename();
    if (others.size() < kMostListed && fs::exists(root / MainFile(other), ignored))
      others.insert(other);
  }
  throw std::runtime_error("--aircraft " + name + ": there is no " +
                           (root / MainFile(name)).string() +
                           (others.empty() ? "" : "; try " + absl::StrJoin(others, ", ")));
}

void LinkAllBut(const fs::path& from, const fs::path& to, const fs::path& exception) {
  fs::create_directories(to);
  for (const fs::directory_entry& entry : fs::directory_iterator(from)) {
    if (entry.path().filename() != exception)
      fs::create_symlink(entry.path(), to / entry.path().filename());
  }
}

pugi::xml_node Load(const fs::path& file, pugi::xml_document& document) {
  const pugi::xml_parse_result result = document.load_file(file.c_str(), kKeepLayout);
  if (!result) {
    throw std::runtime_error(absl::StrCat("cannot read ", file.string(), ": ", result.description(),
                                          " at byte ", result.offset));
  }
  const pugi::xml_node aircraft = document.child("fdm_config");
  if (!aircraft)
    throw std::runtime_error(file.string() + " is not a JSBSim aircraft: it has no <fdm_config>");
  return aircraft;
}

std::string Text(const pugi::xml_document& document) {
  std::ostringstream text;
  document.save(text, "", pugi::format_raw);
  return text.str();
}

}  // namespace

Hangar::Hangar(Program program, Model model)
    : program_(std::move(program)), model_(std::move(model)) {
  const fs::path file = MainFile(model_.name);
  fs::path source = root_.path();
  if (model_.root.empty()) {
    for (const shrike::File& part : shrike::kFiles) {
      if (model_.name == pipit::kName) {
        root_.Write(pipit::FromShrike(part.path), pipit::FromShrike(part.text));
      } else {
        root_.Write(part.path, part.text);
      }
    }
  } else {
    source = model_.root;
    CheckPresent(source, model_.name);
    LinkRoot(fs::absolute(source));
  }

  pugi::xml_document document;
  pugi::xml_node aircraft = Load(source / file, document);
  while (aircraft.remove_child("input") || aircraft.remove_child("output")) continue;
  root_.Write(file, Text(document));
  ReadCatalogue();

  const ModelFiles files(root_.path(), file);
  afterburner_ = files.afterburner;
  rotor_m_ = files.rotor_m;
  if (model_.is_rotorcraft != (rotor_m_ > 0)) {
    throw std::runtime_error(model_.name + (model_.is_rotorcraft
                                                ? " has no rotor; leave out --rotorcraft"
                                                : " has a rotor; add --rotorcraft"));
  }
  std::ranges::set_difference(files.inputs, catalogue_, std::inserter(created_, created_.end()));
  catalogue_.insert(created_.begin(), created_.end());
  std::map<std::string, double> declared;
  for (const std::string& name : created_) declared[name] = 0;
  std::set<std::string> left_alone;
  for (const Setting& setting : model_.settings) {
    const std::string name = PlainName(setting.property);
    left_alone.insert(name);
    if (created_.contains(name)) declared[name] = setting.value;
  }
  pugi::xml_document wiring;
  wiring.load_string(WiringXml(catalogue_, declared, left_alone, model_.is_rotorcraft).c_str(),
                     kKeepLayout);
  // Systems run in order, and the aircraft's own must see this tick's controls.
  aircraft.prepend_copy(wiring.document_element());
  root_.Write(file, Text(document));
}

void Hangar::LinkRoot(const fs::path& source) const {
  for (const char* folder : {"engine", "systems"}) {
    if (fs::exists(source / folder)) fs::create_symlink(source / folder, root_.path() / folder);
  }
  const fs::path file = MainFile(model_.name);
  LinkAllBut(source / "aircraft", root_.path() / "aircraft", model_.name);
  LinkAllBut(source / file.parent_path(), root_.path() / file.parent_path(), file.filename());
}

void Hangar::ReadCatalogue() {
  Child child(program_,
              {"--root=" + root_.path().string(), "--nohighlight", "--aircraft=" + model_.name,
               "--catalog"},
              root_.path() / "catalogue.log");
  if (child.EndsWithin(program_.patience)) {
    const std::vector<std::string> words =
        absl::StrSplit(child.Log(), absl::ByAnyChar(" \t\r\n"), absl::SkipEmpty());
    for (const std::string& word : words) catalogue_.insert(PlainName(word));
  }
  if (!Has("simulation/sim-time-sec")) {
    throw std::runtime_error(program_.path + " could not load the aircraft " + model_.name +
                             ": it " + child.Fate());
  }
}

}  // namespace sortie::jsbsim
