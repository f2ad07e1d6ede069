#include <filesystem>
#include <fstream>
#include <future>
#include <random>

#include "hosts/common/recordings.h"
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

TEST(Recorder, LeavesMemoriesOutOfTheFileAndInTheReply) {
  const TempDir dir;
  v1::FlyResponse response;
  response.mutable_reply()->set_tick(7);
  response.mutable_reply()->add_memories()->set_data("home");
  std::string name;
  {
    const auto recorder = server::Recorder::Start({.directory = dir.path()}).value();
    const auto recording = recorder->Begin();
    recording->Add(Request("tick { changes { load_memory { data: 'given' } } }"), &response);
    name = recording->file_name();
  }
  EXPECT_EQ(response.reply().memories_size(), 1);
  server::RecordingReader reader(dir / name);
  const v1::Exchange& stored = *reader.Next();
  EXPECT_EQ(stored.request().tick().changes(0).load_memory().data(), "given");
  EXPECT_EQ(stored.response().reply().tick(), 7);
  EXPECT_EQ(stored.response().reply().memories_size(), 0);
}

uint64_t BytesIn(const TempDir& dir) {
  uint64_t bytes = 0;
  for (const auto& file : std::filesystem::directory_iterator(dir.path()))
    bytes += file.file_size();
  return bytes;
}

// Until the recording stops. The ids are noise, so that they do not compress.
std::string FillWithNoise(server::Recorder& recorder, uint32_t seed) {
  const auto recording = recorder.Begin();
  std::mt19937 random(seed);
  for (int i = 0; i < 20'000; ++i) {
    v1::FlyRequest request;
    for (int id = 0; id < 100; ++id)
      request.mutable_tick()->add_explain_ids(uint64_t{random()} << 32U | random());
    if (const auto reason = recording->Add(request, nullptr)) return *reason;
    std::this_thread::sleep_for(std::chrono::microseconds(500));
  }
  return "";
}

TEST(Recorder, ThreeServersWithOneDirectoryShareItsCap) {
  constexpr uint64_t kCap = 1'000'000;
  const TempDir dir;
  const std::string old(100'000, 'x');
  dir.Write("old.sortie", old);
  const auto serve = [&](uint32_t seed) {
    return FillWithNoise(
        *server::Recorder::Start({.directory = dir.path(), .max_bytes = kCap}).value(), seed);
  };
  std::vector<std::future<std::string>> servers;
  for (const uint32_t seed : {1, 2, 3})
    servers.push_back(std::async(std::launch::async, serve, seed));
  for (auto& reason : servers) EXPECT_THAT(reason.get(), HasSubstr("size cap"));
  EXPECT_LE(BytesIn(dir), kCap);
  EXPECT_GT(BytesIn(dir), 0.95 * kCap);
  EXPECT_EQ(ReadFile(dir / "old.sortie"), old);
  for (const auto& file : std::filesystem::directory_iterator(dir.path())) {
    if (file.path().filename() == "old.sortie") continue;
    server::RecordingReader reader(file.path());
    while (reader.Next() != nullptr) {
    }
    EXPECT_EQ(reader.ending(), server::RecordingReader::Ending::kStopped) << file.path();
  }
}

TEST(Recorder, UsesTheRoomOfRecordingsThatWereMovedAway) {
  const TempDir dir;
  const auto recorder =
      server::Recorder::Start({.directory = dir.path(), .max_bytes = 300'000}).value();
  dir.Write("old.sortie", std::string(200'000, 'x'));
  EXPECT_THAT(FillWithNoise(*recorder, 1), HasSubstr("size cap"));
  std::filesystem::remove(dir / "old.sortie");
  EXPECT_THAT(FillWithNoise(*recorder, 2), HasSubstr("size cap"));
  EXPECT_GT(BytesIn(dir), 250'000);
  EXPECT_LE(BytesIn(dir), 300'000);
}

// No file can pass 40 blocks, as on a disk that fills up.
Output RecordOnAFullDisk(const std::string& file) {
  return RunProgram("ulimit -f 40; sortie-arena", "duel --seconds 5 --json --record " + file);
}

TEST(RecordFlag, AFullDiskLeavesTheOldFileAndFails) {
  const TempDir dir;
  const std::string file = dir.Write("f.sortie", "the old flight");
  const Output output = RecordOnAFullDisk(file);
  EXPECT_EQ(output.status, 1);
  EXPECT_EQ(ReadFile(file), "the old flight");
  EXPECT_THAT(output.err,
              AllOf(HasSubstr("is left as it was"), HasSubstr("What was recorded is in")));
  EXPECT_THAT(output.out, HasSubstr("ship_minutes")) << "the figures are not lost either";

  EXPECT_EQ(RunProgram("sortie-arena", "duel --seconds 1 --record " + file).status, 0);
  EXPECT_THAT(RunProgram("sortie-replay", "verify --json " + file).out,
              HasSubstr("\"whole\":true"));
}

TEST(RecordFlag, ARecordingThatIsCutShortIsKeptButFails) {
  const TempDir dir;
  const Output output = RecordOnAFullDisk(dir / "f.sortie");
  EXPECT_EQ(output.status, 1);
  EXPECT_THAT(output.err, HasSubstr("f.sortie is cut short"));
  EXPECT_GT(std::filesystem::file_size(dir / "f.sortie"), 0);
}

TEST(RecordFlag, ReplacesNoFileThatWasNotNamed) {
  const TempDir dir;
  const std::string first = dir.Write("f.sortie", "first");
  const std::string second = dir.Write("f-2.sortie", "second");
  const Output output = RunProgram("sortie-arena", "duel --runs 2 --seconds 1 --record " + first);
  EXPECT_EQ(output.status, 1);
  EXPECT_THAT(output.err, HasSubstr("would replace " + second));
  EXPECT_EQ(ReadFile(first), "first");
  EXPECT_EQ(ReadFile(second), "second");
}

TEST(RecordFlag, KeepsAnUnforeseenRecordingWhoseNameIsTaken) {
  const TempDir dir;
  const std::string second = dir.Write("f-2.sortie", "second");
  const hosts::Recordings recordings(dir / "f.sortie", 1);
  const std::string scratch = recordings.ServerFlags()[1];
  for (const char* name : {"/a", "/b"})
    ASSERT_EQ(RunProgram("sortie-arena", "duel --seconds 1 --record " + scratch + name).status, 0);
  EXPECT_FALSE(recordings.Keep({"a", "b"}));
  EXPECT_EQ(ReadFile(second), "second");
  EXPECT_TRUE(std::filesystem::exists(dir / "f.sortie"));
  EXPECT_TRUE(std::filesystem::exists(scratch + "/b"));
}

}  // namespace
}  // namespace sortie::testing
