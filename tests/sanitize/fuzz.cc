// A libFuzzer target. An input is what a recording holds once it is decompressed. Its requests go
// to a session as a host's would, and then it is opened as a recording.
#include <unistd.h>
#include <zstd.h>

#include <filesystem>
#include <fstream>
#include <iostream>
#include <sstream>

#include "absl/strings/str_cat.h"
#include "pilot/engine/world.h"
#include "server/recording/format.h"
#include "server/replay/commands.h"
#include "server/session/memory_bytes.h"
#include "tests/sanitize/mutator.h"

extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t max_size);

namespace sortie::testing {
namespace {

// Small, so that no input can ask for much time or memory.
constexpr server::Limits kLimits{.max_ships = 400, .max_triangles = 50'000, .max_pieces = 2000};

std::vector<v1::Record> Split(std::string_view bytes) {
  std::vector<v1::Record> records;
  while (bytes.size() >= 4) {
    const size_t size = std::min<size_t>(server::ReadWord(bytes.data()), bytes.size() - 4);
    if (!records.emplace_back().ParseFromArray(bytes.data() + 4, static_cast<int>(size)))
      records.pop_back();
    bytes.remove_prefix(4 + size);
  }
  return records;
}

std::string Join(const std::vector<v1::Record>& records) {
  std::string bytes;
  for (const v1::Record& record : records) {
    server::AppendWord(static_cast<uint32_t>(record.ByteSizeLong()), bytes);
    bytes += record.SerializeAsString();
  }
  return bytes;
}

void Require(bool holds, const std::string& what) {
  if (holds) return;
  std::cerr << "fuzz: " << what << '\n';
  std::abort();
}

// Whatever a host sends, the controls that it gets back are within their travel.
void CheckControls(const v1::Controls& controls) {
  for (const auto* column : {&controls.throttle(), &controls.strafe_right(), &controls.strafe_up(),
                             &controls.pitch(), &controls.yaw(), &controls.roll()}) {
    for (const float value : *column)
      Require(std::abs(value) <= 1, absl::StrCat("a control is ", value));
  }
}

// No mutation of its bytes would pass a memory's checksum, so one pilot's is changed from within.
void TamperWithAMemory(server::Session& session, std::mt19937& random) {
  const pilot::World& world = session.world();
  if (world.ships().empty()) return;
  const pilot::Ship& ship = world.ships()[random() % world.ships().size()];
  if (!ship.handle || !world.IsPiloted(ship.handle)) return;
  saved::Pilot contents;
  world.SaveMemory(ship.handle, contents);
  for (auto changes = random() % 8; changes > 0; --changes) Mutate(contents, random);
  v1::FlyRequest request;
  v1::Memory& memory = *request.mutable_changes()->add_changes()->mutable_load_memory();
  memory.set_ship_id(ship.id);
  server::PackMemory(contents, *memory.mutable_data());
  const absl::Status status = session.Handle(request, /*fly=*/false);
  Require(status.ok(), "a memory ended its world: " + status.ToString());
}

void FlyMessages(const std::vector<v1::Record>& records, size_t seed) {
  std::mt19937 random(seed);
  pilot::Workers workers;
  server::Session session(kLimits, workers);
  for (const v1::Record& record : records) {
    if (!record.has_exchange()) continue;
    const v1::Exchange& exchange = record.exchange();
    const absl::Status status = session.Handle(exchange.request(), exchange.has_response());
    Require(status.code() != absl::StatusCode::kInternal, status.ToString());
    if (!status.ok()) return;
    if (session.response() != nullptr) CheckControls(session.response()->reply().commands());
    if (seed % 2 == 0 && random() % 4 == 0) TamperWithAMemory(session, random);
  }
}

void OpenRecording(std::string_view plain) {
  std::string packed(ZSTD_compressBound(plain.size()), '\0');
  packed.resize(ZSTD_compress(packed.data(), packed.size(), plain.data(), plain.size(), 1));
  // The input decides what is done with it, so that a finding can be repeated.
  const size_t choice = std::hash<std::string_view>()(plain);
  const size_t place = choice / 64 % packed.size();
  if (choice / 4 % 16 == 0) packed.resize(place);
  if (choice / 4 % 16 == 1) packed[place] ^= 0x55;
  std::string start(server::kRecordingMagic);
  server::AppendWord(server::kRecordingFormat, start);
  const std::filesystem::path path =
      std::filesystem::temp_directory_path() / absl::StrCat("sortie-fuzz-", getpid(), ".sortie");
  std::ofstream(path, std::ios::binary) << start << packed;

  try {
    server::Replay replay(path, 1);
    std::ostringstream out;
    if (choice % 4 == 0) server::Verify(replay);
    if (choice % 4 == 1) server::TellWhy(replay, 1, 0.2, out);
    if (choice % 4 == 2) server::WriteAcmi(replay, {}, out);
    if (choice % 4 == 3) server::WriteDebrief(replay, {}, "fuzz", out);
  } catch (const std::runtime_error& refusal) {
    Require(*refusal.what() != '\0', "a recording was refused without a reason");
  }
  std::filesystem::remove(path);
}

void MutateRecords(std::vector<v1::Record>& records, std::mt19937& random) {
  // The first few hold the definitions, the level and the orders.
  const size_t among = random() % 2 == 0 ? std::min<size_t>(records.size(), 6) : records.size();
  const auto at = records.begin() + static_cast<ptrdiff_t>(random() % among);
  v1::Record other = records[random() % records.size()];
  const auto choice = random() % 20;
  if (choice == 0) {
    records.erase(at);
  } else if (choice == 1) {
    records.insert(at, std::move(other));
  } else if (choice == 2) {
    // Changes that were meant for another moment.
    at->mutable_exchange()->mutable_request()->mutable_tick()->mutable_changes()->MergeFrom(
        other.exchange().request().tick().changes());
  } else if (choice < 6 || !at->has_exchange()) {
    Mutate(*at, random);
  } else {
    Mutate(*at->mutable_exchange()->mutable_request(), random);
  }
}

}  // namespace
}  // namespace sortie::testing

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  sortie::testing::FlyMessages(sortie::testing::Split(bytes), std::hash<std::string_view>()(bytes));
  sortie::testing::OpenRecording(bytes);
  return 0;
}

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t max_size,
                                          unsigned seed) {
  std::mt19937 random(seed);
  auto records = sortie::testing::Split({reinterpret_cast<const char*>(data), size});
  if (records.empty() || random() % 10 == 0) return LLVMFuzzerMutate(data, size, max_size);
  sortie::testing::MutateRecords(records, random);
  const std::string bytes = sortie::testing::Join(records);
  if (bytes.size() > max_size) return size;
  std::ranges::copy(bytes, data);
  return bytes.size();
}
