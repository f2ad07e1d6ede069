#include "server/recording/recorder.h"

#include <unistd.h>

#include <condition_variable>
#include <filesystem>
#include <fstream>
#include <mutex>
#include <stdexcept>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/time/clock.h"
#include "proto/paths.h"
#include "server/operations/log.h"
#include "server/operations/signals.h"
#include "server/recording/decision_log.h"
#include "server/recording/file_writer.h"
#include "server/recording/format.h"
#include "server/recording/ledger.h"
#include "server/recording/without_bulk.h"
#include "sortie/v1/recording.pb.h"

namespace sortie::server {
namespace {

namespace fs = std::filesystem;

constexpr std::chrono::milliseconds kWriteEvery{50};
constexpr std::chrono::seconds kLongestWaitAtExit{5};
// The cap is checked for each piece of this size, so little of it goes unused.
constexpr size_t kPieceBytes = size_t{32} << 10U;
#ifdef _WIN32
constexpr int kWritable = W_OK;
#else
constexpr int kWritable = W_OK | X_OK;
#endif

std::string Framed(const v1::Record& record) {
  std::string bytes;
  AppendWord(static_cast<uint32_t>(record.ByteSizeLong()), bytes);
  if (!record.AppendToString(&bytes)) throw std::length_error("a record is over 2 GiB");
  return bytes;
}

std::string EndRecord(const std::string& stopped_because) {
  v1::Record record;
  record.mutable_end()->set_stopped_because(stopped_because);
  return Framed(record);
}

}  // namespace

struct Recorder::Tape {
  std::string file_name;
  // Under the desk's mutex.
  std::string header;               // Held back, so that a world that never opens leaves no file.
  std::vector<std::string> pieces;  // Each holds whole records.
  std::string stopped_because;
  bool closed = false;  // No more pieces will come.
  // The writing thread's own.
  std::optional<FileWriter> writer;
};

struct Recorder::Desk {
  void Queue(Tape& tape, const std::string& record) {
    if (tape.pieces.empty() || tape.pieces.back().size() >= kPieceBytes) tape.pieces.emplace_back();
    tape.pieces.back() += record;
    waiting_bytes += record.size();
  }

  // Returns the reason to stop, if there is one.
  std::string WritePieces(Tape& tape, const std::vector<std::string>& pieces) {
    for (const std::string& piece : pieces) {
      Ledger ledger(options.directory);
      const uint64_t end_bytes = tape.writer ? 0 : Ledger::kEndBytes;
      const uint64_t most_bytes = end_bytes + ZSTD_compressBound(piece.size());
      const auto fits = [&] {
        return most_bytes <= options.max_bytes && ledger.bytes() <= options.max_bytes - most_bytes;
      };
      // Someone may have brought recordings, or moved them away, since the last count.
      if (!std::exchange(has_counted, true) || !fits()) ledger.Recount();
      if (!fits()) {
        return absl::StrCat("the recordings have reached the size cap of ",
                            static_cast<double>(options.max_bytes) / 1e6,
                            " MB; move some away, or raise --record-max-mb");
      }
      // Counted before it is written, so that a crash leaves the count too high and not too low.
      const uint64_t before = ledger.bytes();
      ledger.Set(before + most_bytes);
      if (!tape.writer)
        tape.writer.emplace(options.open_file(options.directory + "/" + tape.file_name));
      ledger.Set(before + end_bytes + tape.writer->Write(piece, /*last=*/false));
    }
    return "";
  }

  // Returns whether the tape is finished with.
  bool Serve(Tape& tape) {
    std::unique_lock lock(mutex);
    const std::vector<std::string> pieces = std::exchange(tape.pieces, {});
    const bool closed = tape.closed;
    std::string reason = tape.stopped_because;
    lock.unlock();
    try {
      if (std::string full = WritePieces(tape, pieces); !full.empty()) reason = full;
      if (tape.writer && (closed || !reason.empty()))
        tape.writer->Write(EndRecord(reason), /*last=*/true);
    } catch (const std::exception& error) {
      reason = error.what();
    }
    const bool finished = closed || !reason.empty();
    if (finished) tape.writer.reset();
    if (!reason.empty())
      Log(LogLevel::kError, "recording stopped", {{"file", tape.file_name}, {"reason", reason}});

    lock.lock();
    for (const std::string& piece : pieces) waiting_bytes -= piece.size();
    if (!finished) return false;
    for (const std::string& piece : std::exchange(tape.pieces, {})) waiting_bytes -= piece.size();
    tape.stopped_because = reason;
    return true;
  }

  void Run() {
    std::unique_lock lock(mutex);
    for (bool last_round = false; !last_round;) {
      last_round = changed.wait_for(lock, kWriteEvery, [&] { return quitting; });
      for (const std::shared_ptr<Tape>& tape : std::vector(tapes)) {
        lock.unlock();
        const bool finished = Serve(*tape);
        lock.lock();
        if (finished) std::erase(tapes, tape);
      }
    }
    lock.unlock();
    Ledger::Discard(options.directory);
    lock.lock();
    done = true;
    changed.notify_all();
  }

  RecorderOptions options;
  bool has_counted = false;  // The writing thread's own.

  std::mutex mutex;
  std::condition_variable changed;
  std::vector<std::shared_ptr<Tape>> tapes;
  size_t waiting_bytes = 0;
  uint64_t begun = 0;
  bool quitting = false;
  bool done = false;
};

absl::StatusOr<std::unique_ptr<Recorder>> Recorder::Start(const RecorderOptions& options) {
  std::error_code error;
  fs::create_directories(Utf8Path(options.directory), error);
  if (!error && access(options.directory.c_str(), kWritable) != 0)
    error.assign(errno, std::generic_category());
  if (error)
    return absl::InvalidArgumentError(
        absl::StrCat("cannot record into ", options.directory, ": ", error.message()));

  auto desk = std::make_shared<Desk>();
  desk->options = options;
  if (!options.open_file) {
    desk->options.open_file = [](const std::string& path) {
      return std::make_unique<std::ofstream>(path, std::ios::binary);
    };
  }
  return std::unique_ptr<Recorder>(new Recorder(desk));
}

Recorder::Recorder(std::shared_ptr<Desk> desk) : desk_(std::move(desk)) {
  // A limit on the size of files then fails the write, and does not end the server.
  WithoutSignals([&] { writer_ = std::thread(&Desk::Run, desk_); });
}

Recorder::~Recorder() {
  std::unique_lock lock(desk_->mutex);
  desk_->quitting = true;
  desk_->changed.notify_all();
  const bool done = desk_->changed.wait_for(lock, kLongestWaitAtExit, [&] { return desk_->done; });
  lock.unlock();
  if (done) {
    writer_.join();
  } else {
    Log(LogLevel::kError, "the disk is too slow to wait for; the last recordings are cut short");
    writer_.detach();
  }
}

std::unique_ptr<Recording> Recorder::Begin() {
  const absl::Time now = absl::Now();
  v1::Record record;
  record.mutable_header()->set_build(BuildId());
  record.mutable_header()->set_started_at_s(absl::ToUnixSeconds(now));
  const auto tape = std::make_shared<Tape>();

  const std::lock_guard lock(desk_->mutex);
  // Servers in containers share a process id, so the microseconds keep their names apart.
  tape->file_name =
      absl::StrFormat("%s-%d-%d%s", absl::FormatTime("%Y%m%d-%H%M%E6S", now, absl::UTCTimeZone()),
                      getpid(), ++desk_->begun, kRecordingExtension);
  tape->header = Framed(record);
  desk_->tapes.push_back(tape);
  return std::make_unique<Recording>(desk_, tape);
}

Recording::Recording(std::shared_ptr<Recorder::Desk> desk, std::shared_ptr<Recorder::Tape> tape)
    : desk_(std::move(desk)), tape_(std::move(tape)), decisions_(std::make_unique<DecisionLog>()) {}

Recording::~Recording() {
  const std::lock_guard lock(desk_->mutex);
  tape_->closed = true;
}

const std::string& Recording::file_name() const { return tape_->file_name; }

std::optional<std::string> Recording::Add(const v1::FlyRequest& request,
                                          const v1::FlyResponse* response,
                                          const pilot::World* world) {
  const WithoutBulk brief(response);
  v1::Record record;
  v1::Exchange& exchange = *record.mutable_exchange();
  if (world != nullptr && response != nullptr && response->has_reply())
    decisions_->AddChanges(*world, exchange);
  // The messages are lent to the record and not copied.
  exchange.unsafe_arena_set_allocated_request(const_cast<v1::FlyRequest*>(&request));
  exchange.unsafe_arena_set_allocated_response(const_cast<v1::FlyResponse*>(response));
  const absl::Cleanup give_back = [&] {
    exchange.unsafe_arena_release_request();
    exchange.unsafe_arena_release_response();
  };
  const std::string bytes = Framed(record);

  const std::lock_guard lock(desk_->mutex);
  if (tape_->stopped_because.empty() &&
      desk_->waiting_bytes + bytes.size() > desk_->options.max_waiting_bytes) {
    tape_->stopped_because = "the disk cannot keep up";
  }
  if (!tape_->stopped_because.empty()) return tape_->stopped_because;
  if (!tape_->header.empty()) desk_->Queue(*tape_, std::exchange(tape_->header, {}));
  desk_->Queue(*tape_, bytes);
  return std::nullopt;
}

}  // namespace sortie::server
