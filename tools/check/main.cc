// sortie-check: reads data sheets as the SDK and the server do.
#include <google/protobuf/text_format.h>
#include <google/protobuf/util/json_util.h>

#include <CLI/CLI.hpp>
#include <filesystem>
#include <fstream>
#include <iostream>

#include "absl/strings/str_cat.h"
#include "proto/doctrine.h"
#include "proto/paths.h"
#include "proto/sheet_text.h"
#include "proto/text_decoding.h"

namespace sortie {
namespace {

constexpr size_t kLargestSheetBytes = 4'000'000;

std::string ReadFile(const std::string& path) {
  std::error_code ignored;
  if (std::filesystem::is_directory(Utf8Path(path), ignored))
    throw std::runtime_error("it is a directory");
  std::ifstream file(path, std::ios::binary);
  std::istream& in = path == "-" ? std::cin : file;
  if (!in) {
    throw std::runtime_error(std::filesystem::exists(Utf8Path(path), ignored)
                                 ? "it cannot be read; check its permissions"
                                 : "there is no such file");
  }
  std::string bytes(kLargestSheetBytes + 1, '\0');
  bytes.resize(in.read(bytes.data(), std::ssize(bytes)).gcount());
  if (bytes.size() > kLargestSheetBytes)
    throw std::runtime_error("it is too large for a data sheet");
  std::string text;
  if (const absl::Status status = DecodeText(bytes, text); !status.ok())
    throw std::runtime_error(std::string(status.message()));
  return text;
}

// By the first word that is a field of only one kind, which works for a sheet with faults too.
bool IsVehicle(const std::string& text) {
  bool in_comment = false;
  std::string word;
  std::string first_word;
  for (const char letter : text + "\n") {
    in_comment = letter == '#' || (in_comment && letter != '\n');
    if (!in_comment && (std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_')) {
      word += letter;
      continue;
    }
    const auto has = [&](const google::protobuf::Descriptor* kind) {
      return kind->FindFieldByName(word) != nullptr ||
             kind->FindFieldByCamelcaseName(word) != nullptr;
    };
    const bool of_vehicle = has(v1::VehicleType::descriptor());
    if (of_vehicle != has(v1::Doctrine::descriptor())) return of_vehicle;
    if (first_word.empty()) first_word = word;
    word.clear();
  }
  throw std::runtime_error(
      first_word.empty() ? "it has no fields; say what it is with --kind"
                         : absl::StrCat("neither a vehicle type nor a doctrine has a field \"",
                                        first_word, "\"; check its spelling"));
}

template <class Sheet, class Complete>
std::string Filled(const std::string& text, Complete complete, bool as_json) {
  Sheet sheet;
  if (const absl::Status status = ParseSheet(text, sheet); !status.ok())
    throw std::runtime_error(std::string(status.message()));
  if (const auto fault = complete(sheet))
    throw std::runtime_error(LineOf(text, sheet, fault->field) + fault->message);
  std::string filled;
  if (as_json) {
    google::protobuf::util::JsonPrintOptions options;
    options.add_whitespace = options.preserve_proto_field_names = true;
    const auto status = google::protobuf::util::MessageToJsonString(sheet, &filled, options);
    if (!status.ok()) throw std::runtime_error(status.ToString());
  } else {
    google::protobuf::TextFormat::Printer printer;
    printer.SetUseUtf8StringEscaping(true);
    if (!printer.PrintToString(sheet, &filled))
      throw std::runtime_error("the sheet cannot be printed");
  }
  return filled;
}

int Run(int argc, char** argv) {
  std::vector<std::string> files;
  std::string kind;
  bool as_json = false;
  bool quiet = false;
  CLI::App app("Checks vehicle and doctrine files, and prints them with the defaults filled in.",
               "sortie-check");
  app.allow_windows_style_options(false);  // A path may begin with a slash.
  app.set_version_flag("--version", SORTIE_VERSION);
  app.add_option("FILE", files, "In the text format or JSON; - is standard input")->required();
  app.add_option("--kind", kind, "Default: whichever the file's fields are of")
      ->check(CLI::IsMember({"vehicle", "doctrine"}));
  app.add_flag("--json", as_json, "Print JSON instead of the text format");
  app.add_flag("--quiet", quiet, "Print only faults")->excludes("--json");
  try {
    app.parse(argc, argv);
    if (as_json && files.size() > 1) throw CLI::ValidationError("--json", "it takes one file");
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }

  int status = 0;
  for (const std::string& path : files) {
    try {
      const std::string text = ReadFile(path);
      const std::string filled = (kind.empty() ? IsVehicle(text) : kind == "vehicle")
                                     ? Filled<v1::VehicleType>(text, CompleteVehicle, as_json)
                                     : Filled<v1::Doctrine>(text, CompleteDoctrine, as_json);
      if (!quiet) std::cout << (files.size() > 1 ? absl::StrCat("# ", path, "\n") : "") << filled;
    } catch (const std::runtime_error& fault) {
      std::cerr << path << ": " << fault.what() << '\n';
      status = 1;
    }
  }
  return status;
}

}  // namespace
}  // namespace sortie

int main(int argc, char** argv) { return sortie::Run(argc, argv); }
