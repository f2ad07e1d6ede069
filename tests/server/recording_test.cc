#include <fstream>
#include <future>
#include <sstream>

#include "server/recording/file_writer.h"
#include "server/recording/format.h"
#include "server/recording/reader.h"
#include "server/recording/recorder.h"
#include "tests/support/protocol.h"
#include "tests/support/servers.h"

namespace sortie::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

// Adds ticks until the recording gives a reason to stop.
std::string ReasonToStop(server::Recording& recording) {
  const v1::FlyRequest tick = Request("tick {", StatesOf({1, 2, 3}), "}");
  for (int i = 0; i < 20'000; ++i) {
    if (const auto reason = recording.Add(tick, nullptr)) return *reason;
    std::this_thread::sleep_for(std::chrono::microseconds(200));
  }
  return "";
}

TEST(Recorder, ADiskThatHangsHoldsUpNoTick) {
  const TempDir dir;
  std::promise<void> release;
  const auto recorder =
      server::Recorder::Start({.directory = dir.path(),
                               .max_waiting_bytes = 100'000,
                               .open_file =
                                   [hang = release.get_future().share()](const std::string& path) {
                                     hang.wait();
                                     return std::make_unique<std::ofstream>(path);
                                   }})
          .value();
  EXPECT_EQ(ReasonToStop(*recorder->Begin()), "the disk cannot keep up");
  release.set_value();
}

TEST(Recorder, AFullDiskStopsTheRecordingAndSaysSo) {
  const TempDir dir;
  const auto recorder =
      server::Recorder::Start({.directory = dir.path(),
                               .open_file =
                                   [](const std::string& /*path*/) {
                                     return std::make_unique<std::ofstream>("/dev/full");
                                   }})
          .value();
  EXPECT_THAT(ReasonToStop(*recorder->Begin()), HasSubstr("No space left"));
}

// A copy of a duel's recording, as a build that yaws differently from the second second on would
// have made it.
std::string FromAnotherBuild(const TempDir& dir) {
  EXPECT_EQ(RunProgram("sortie-arena", "duel --seconds 4 --record " + dir / "ours").status, 0);
  server::RecordingReader reader(dir / "ours");
  server::FileWriter writer(std::make_unique<std::ofstream>(dir / "theirs"));
  const auto write = [&](const v1::Record& record) {
    std::string bytes;
    server::AppendWord(record.ByteSizeLong(), bytes);
    writer.Write(bytes + record.SerializeAsString(), record.has_end());
  };
  v1::Record record;
  record.mutable_header()->set_build("0.0.1+other");
  write(record);
  while (v1::Exchange* exchange = reader.Next()) {
    if (exchange->request().tick().time_s() > 1.999) {
      exchange->mutable_response()->mutable_reply()->mutable_commands()->set_yaw(0, 0.125);
    }
    *record.mutable_exchange() = *exchange;
    write(record);
  }
  record.mutable_end();
  write(record);
  return dir / "theirs";
}

TEST(Recording, FromAnotherBuildStillShowsWhatWasFlown) {
  const TempDir dir;
  const std::string file = FromAnotherBuild(dir);
  const Output verify = RunProgram("sortie-replay", "verify " + file);
  EXPECT_EQ(verify.status, 1);
  EXPECT_THAT(verify.err, HasSubstr("0.0.1+other"));
  EXPECT_THAT(RunProgram("sortie-replay", "why --ship 1 --at 1 " + file).out,
              HasSubstr("It has been attacking"));
  EXPECT_THAT(RunProgram("sortie-replay", "why --ship 1 --at 3 " + file).out,
              AllOf(HasSubstr("From 2.00 s on, the pilots' reasons can no longer be recomputed"),
                    HasSubstr("yaw +0.12")));
  const Output html = RunProgram("sortie-replay", "html " + file);
  EXPECT_EQ(html.status, 0);
  EXPECT_THAT(html.err, HasSubstr("can no longer be recomputed"));
}

}  // namespace
}  // namespace sortie::testing
