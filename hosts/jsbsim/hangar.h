#pragma once

#include <set>
#include <string>
#include <vector>

#include "hosts/jsbsim/child.h"
#include "hosts/jsbsim/model_files.h"
#include "hosts/jsbsim/scratch.h"

namespace sortie::jsbsim {

struct Setting {
  std::string property;
  double value = 0;
};

// Which aircraft to fly.
struct Model {
  std::string root;  // Empty for the project's own.
  std::string name;
  std::vector<Setting> settings;
  bool is_rotorcraft = false;
};

// A temporary JSBSim root with one aircraft made ready: the bridge's wiring is added, and its own
// sockets and log files are taken out. The user's root is only read.
class Hangar {
 public:
  // Throws std::runtime_error when the aircraft cannot be found or loaded.
  Hangar(Program program, Model model);

  const Program& program() const { return program_; }
  const Model& model() const { return model_; }
  const Scratch& root() const { return root_; }
  bool Has(const std::string& property) const { return catalogue_.contains(property); }
  bool HasPistons() const { return Has("propulsion/magneto_cmd"); }
  // Properties that it reads and JSBSim lacks. The bridge has made them, at 0 unless it is told.
  const std::set<std::string>& created() const { return created_; }
  ModelFiles::Afterburner afterburner() const { return afterburner_; }
  double rotor_m() const { return rotor_m_; }

 private:
  void LinkRoot(const std::filesystem::path& source) const;
  void ReadCatalogue();

  Program program_;
  Model model_;
  Scratch root_;
  std::set<std::string> catalogue_;
  std::set<std::string> created_;
  ModelFiles::Afterburner afterburner_;
  double rotor_m_ = 0;
};

}  // namespace sortie::jsbsim
