#include "hosts/common/flags.h"

#include <filesystem>
#include <fstream>
#include <sstream>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "sortie/world.h"

namespace sortie::hosts {
namespace {

std::optional<std::string> ReadText(const std::string& path) {
  std::error_code ignored;
  std::ifstream file(path, std::ios::binary);
  if (!file || std::filesystem::is_directory(path, ignored)) return std::nullopt;
  std::ostringstream text;
  text << file.rdbuf();
  return text.str();
}

std::string ReadToken(const std::string& path) {
  const std::optional<std::string> text = ReadText(path);
  if (!text) throw CLI::ValidationError("--token-file", "cannot read " + path);
  for (const absl::string_view line : absl::StrSplit(*text, '\n', absl::SkipWhitespace()))
    return std::string(absl::StripAsciiWhitespace(line));
  throw CLI::ValidationError("--token-file", path + " holds no token");
}

Tls ReadAuthority(const std::string& path) {
  const std::optional<std::string> text = ReadText(path);
  if (!text) throw CLI::ValidationError("--tls-ca", "cannot read " + path);
  if (text->find("-----BEGIN CERTIFICATE-----") == std::string::npos)
    throw CLI::ValidationError("--tls-ca", path + " holds no PEM certificate");
  return {.ca_pem = *text};
}

Skill ReadSkill(const std::string& word) {
  for (const char* preset : {"easy", "medium", "hard", "ace"}) {
    if (word == preset) return {word};
  }
  double dial = 0;
  const std::optional<std::string> text =
      absl::SimpleAtod(word, &dial) ? absl::StrCat("skill: ", dial) : ReadText(word);
  if (!text) {
    throw CLI::ValidationError("--skill", "\"" + word +
                                              "\" is not easy, medium, hard, ace, a number from 0 "
                                              "to 1 or a doctrine file that can be read");
  }
  const Status status = World().DefineDoctrine(word.substr(0, 256), *text);
  if (!status.ok()) throw CLI::ValidationError("--skill", status.message);
  return {.sheet = *text};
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
          "easy, medium, hard, ace, a number from 0 to 1 or a doctrine file, for each side")
      ->type_name("A[,B]")
      ->default_str("hard");
}

void AddFormationFlag(CLI::App& command, Formation& formation) {
  static const std::map<std::string, Formation> kFormations = {
      {"wedge", Formation::kWedge},
      {"line_abreast", Formation::kLineAbreast},
      {"trail", Formation::kTrail},
      {"echelon", Formation::kEchelon},
      {"finger_four", Formation::kFingerFour}};
  command
      .add_option_function<std::string>(
          "--formation", [&](const std::string& name) { formation = kFormations.at(name); },
          "The formation to hold")
      ->check(CLI::IsMember(kFormations))
      ->default_str("wedge");
}

void AddOutputFlags(CLI::App& command, std::string& server, std::string& record, bool& json) {
  command
      .add_option("--server", server,
                  "Running sortie-servers, with commas between; default: start a private one")
      ->type_name("ADDRESS");
  command
      .add_option("--record", record,
                  "Record the flight, for sortie-replay; further runs get -2, -3 and so on")
      ->type_name("FILE");
  command.add_flag("--json", json, "Print the figures as one JSON object");
}

void AddAccessFlags(CLI::App& command, Access& access) {
  command
      .add_option_function<std::string>(
          "--token-file", [&](const std::string& path) { access.token = ReadToken(path); },
          "Show the server the first token in this file")
      ->type_name("FILE")
      ->needs("--server");
  command
      .add_option_function<std::string>(
          "--tls-ca", [&](const std::string& path) { access.tls = ReadAuthority(path); },
          "Connect with TLS, trusting the certificates in this PEM file")
      ->type_name("FILE")
      ->needs("--server");
  command
      .add_flag("--link-is-encrypted", access.link_is_encrypted,
                "Send the token beyond loopback without TLS, as a VPN or a mesh encrypts the link")
      ->needs("--server");
}

}  // namespace sortie::hosts
