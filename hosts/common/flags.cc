#include "hosts/common/flags.h"

#include <filesystem>
#include <fstream>
#include <sstream>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "sortie/world.h"

namespace sortie::hosts {
namespace {

Skill ReadSkill(const std::string& word) {
  for (const char* preset : {"easy", "medium", "hard", "ace"}) {
    if (word == preset) return {word};
  }
  std::error_code ignored;
  std::ifstream file(word, std::ios::binary);
  if (!file || std::filesystem::is_directory(word, ignored)) {
    throw CLI::ValidationError(
        "--skill",
        "\"" + word + "\" is not easy, medium, hard, ace or a doctrine file that can be read");
  }
  std::ostringstream text;
  text << file.rdbuf();
  const Status status = World().DefineDoctrine(word.substr(0, 256), text.str());
  if (!status.ok()) throw CLI::ValidationError("--skill", status.message);
  return {.sheet = text.str()};
}

std::array<Skill, 2> ReadSkills(const std::string& text) {
  const std::vector<std::string> words = absl::StrSplit(text, ',');
  if (words.size() > 2)
    throw CLI::ValidationError("--skill", "give one skill, or one for each of the two sides");
  const Skill first = ReadSkill(words[0]);
  return {first, words.size() == 2 ? ReadSkill(words[1]) : first};
}

}  // namespace

CLI::Validator Within(double low, double high) {
  const std::string range = absl::StrCat(low, " to ", high);
  return {[=](const std::string& text) {
            double value = 0;
            const bool sound = absl::SimpleAtod(text, &value) && value >= low && value <= high;
            return sound ? "" : absl::StrCat(text, " is not a number from ", range);
          },
          range};
}

void AddSkillFlag(CLI::App& command, std::array<Skill, 2>& skills) {
  command
      .add_option_function<std::string>(
          "--skill", [&](const std::string& text) { skills = ReadSkills(text); },
          "easy, medium, hard, ace or a doctrine file, for each side")
      ->type_name("A[,B]")
      ->default_str("hard");
}

void AddOutputFlags(CLI::App& command, std::string& server, std::string& record, bool& json) {
  command.add_option("--server", server, "A running sortie-server; default: start a private one")
      ->type_name("ADDRESS");
  command
      .add_option("--record", record,
                  "Record the flight, for sortie-replay; further runs get -2, -3 and so on")
      ->type_name("FILE");
  command.add_flag("--json", json, "Print the figures as one JSON object");
}

}  // namespace sortie::hosts
