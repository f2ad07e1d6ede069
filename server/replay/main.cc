#include <unistd.h>

#include <CLI/CLI.hpp>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <nlohmann/json.hpp>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "proto/paths.h"
#include "server/recording/format.h"
#include "server/replay/commands.h"

namespace sortie::server {
namespace {

namespace fs = std::filesystem;

constexpr int kMismatch = 1;
constexpr int kCannot = 2;

struct Arguments {
  std::string file;
  int threads = 0;
  bool json = false;
  uint64_t ship = 0;
  double at_s = 0;
  std::string output;
  TimeSpan span;
};

void Note(const std::string& sentences) {
  if (!sentences.empty()) std::cerr << sentences << '\n';
}

int RunVerify(Replay& replay, const Arguments& arguments) {
  const Verdict verdict = Verify(replay);
  const RecordingReader& reader = replay.reader();
  if (arguments.json) {
    std::cout << nlohmann::ordered_json{{"ticks", verdict.ticks},
                                        {"mismatches", verdict.mismatches},
                                        {"flown_ticks", verdict.flown_ticks},
                                        {"whole",
                                         reader.ending() == RecordingReader::Ending::kWhole},
                                        {"same_build", reader.header().build() == BuildId()}}
              << '\n';
  } else {
    std::cout << absl::StrFormat("ticks        %d\nflown ticks  %d\nmismatches   %d\n",
                                 verdict.ticks, verdict.flown_ticks, verdict.mismatches);
  }
  if (verdict.first_mismatch_s)
    Note(absl::StrFormat("The first mismatch is at %.2f s.", *verdict.first_mismatch_s));
  Note(replay.DescribeDivergence());
  Note(reader.DescribeEnding());
  if (verdict.mismatches > 0) return kMismatch;
  return reader.ending() == RecordingReader::Ending::kDamaged ? kCannot : 0;
}

// A failed export leaves an earlier one as it was.
void Export(const Arguments& arguments, const char* extension,
            const std::function<void(std::ostream&)>& write) {
  if (arguments.output == "-") {
    write(std::cout);
    if (!std::cout.flush()) throw std::runtime_error("cannot write to standard output");
    return;
  }
  const fs::path path = arguments.output.empty()
                            ? Utf8Path(arguments.file).replace_extension(extension)
                            : Utf8Path(arguments.output);
  std::error_code error;
  if (fs::equivalent(path, Utf8Path(arguments.file), error))
    throw std::runtime_error(Utf8Name(path) + " is the recording itself; choose another --output");
  if (fs::is_directory(path, error))
    throw std::runtime_error(Utf8Name(path) + " is a directory; name a file with --output");
  const bool special = fs::exists(path, error) && !fs::is_regular_file(path, error);
  const fs::path real = special ? path : fs::weakly_canonical(path);
  const fs::path draft =
      special ? path : Utf8Path(Utf8Name(real) + "." + std::to_string(getpid()) + ".part");
  const absl::Cleanup tidy = [&] {
    if (!special) fs::remove(draft, error);
  };
  std::ofstream out(draft, std::ios::binary);
  if (out) write(out);
  if (!out.flush())
    throw std::runtime_error("cannot write " + Utf8Name(path) + ": " +
                             std::generic_category().message(errno));
  out.close();  // Windows renames no file that is open.
  if (!special) fs::rename(draft, real);
  std::cout << Utf8Name(path) << '\n';
}

CLI::App* AddCommand(CLI::App& app, const char* name, const char* help, Arguments& arguments) {
  CLI::App* command = app.add_subcommand(name, help);
  command->add_option("FILE", arguments.file, "A recording")->required()->type_name("");
  command
      ->add_option("--threads", arguments.threads,
                   "Threads that fly pilots; default: one for each core")
      ->check(CLI::Range(1, 1024));
  return command;
}

int Run(int argc, char** argv) {
  const CLI::Validator seconds(
      [](const std::string& text) {
        double value = 0;
        return absl::SimpleAtod(text, &value) && std::isfinite(value)
                   ? ""
                   : text + " is not a number of seconds";
      },
      "");
  const CLI::Validator ship_id(
      [](std::string& text) -> std::string {
        uint64_t value = 0;
        if (!absl::SimpleAtoi(text, &value))
          return text + " is not a ship's id, which is the number that the host gave it";
        text = std::to_string(value);  // Or a leading zero would make it octal.
        return "";
      },
      "");
  Arguments arguments;
  CLI::App app("Flies a recording again, to check it, explain it or show it.", "sortie-replay");
  app.allow_windows_style_options(false);  // A path may begin with a slash.
  app.set_version_flag("--version", BuildId());
  app.require_subcommand(0, 1);
  CLI::App* verify = AddCommand(
      app, "verify", "Compare every reply, bit for bit; exits 1 on a mismatch", arguments);
  verify->add_flag("--json", arguments.json, "Print the figures as one JSON object");
  CLI::App* why = AddCommand(app, "why", "Say why a ship did what it did", arguments);
  CLI::App* sheet =
      AddCommand(app, "sheet", "Print the data sheet that a ship's pilot learnt", arguments);
  for (CLI::App* command : {why, sheet}) {
    command->add_option("--ship", arguments.ship, "The host's id for the ship")
        ->required()
        ->type_name("ID")
        ->transform(ship_id);
  }
  why->add_option("--at", arguments.at_s, "Simulation time")
      ->required()
      ->type_name("SECONDS")
      ->check(seconds);
  CLI::App* acmi = AddCommand(app, "acmi", "Export for Tacview", arguments);
  CLI::App* html = AddCommand(app, "html", "Write the debrief, one web page", arguments);
  for (CLI::App* command : {acmi, html}) {
    command
        ->add_option("-o,--output", arguments.output,
                     "Where to write, or - for standard output; default: beside the recording")
        ->type_name("FILE");
    command->add_option("--from", arguments.span.from_s, "Leave out what is before this time")
        ->type_name("SECONDS")
        ->check(seconds);
    command->add_option("--to", arguments.span.to_s, "Leave out what is after this time")
        ->type_name("SECONDS")
        ->check(seconds);
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : kCannot;
  }
  if (app.get_subcommands().empty())
    throw std::runtime_error("choose verify, why, sheet, acmi or html. Run with --help for more.");

  Replay replay(arguments.file, arguments.threads);
  if (verify->parsed()) return RunVerify(replay, arguments);
  if (why->parsed()) {
    TellWhy(replay, arguments.ship, arguments.at_s, std::cout);
  } else if (sheet->parsed()) {
    WriteLearntSheet(replay, arguments.ship, std::cout);
    Note(replay.DescribeDivergence());
  } else if (acmi->parsed()) {
    Export(arguments, ".txt.acmi",
           [&](std::ostream& out) { WriteAcmi(replay, arguments.span, out); });
  } else {
    const std::string title = Utf8Name(Utf8Path(arguments.file).stem());
    Export(arguments, ".html",
           [&](std::ostream& out) { WriteDebrief(replay, arguments.span, title, out); });
    Note(replay.DescribeDivergence());
  }
  Note(replay.reader().DescribeEnding());
  return 0;
}

}  // namespace
}  // namespace sortie::server

int main(int argc, char** argv) {
  try {
    return sortie::server::Run(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "sortie-replay: " << error.what() << '\n';
    return sortie::server::kCannot;
  }
}
