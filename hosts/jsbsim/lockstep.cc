#include "hosts/jsbsim/lockstep.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <charconv>
#include <cmath>
#include <csignal>
#include <stdexcept>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "hosts/jsbsim/units.h"

namespace sortie::jsbsim {
namespace {

constexpr std::string_view kPrompt = "JSBSim> ";
constexpr std::string_view kAskTime = "get simulation/sim-time-sec\n";

// Not a number, unless the text starts with one.
double Number(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
  double value = NAN;
  std::from_chars(text.data(), text.data() + text.size(), value);
  return value;
}

int CountPrompts(std::string_view text) {
  int count = 0;
  for (size_t at = text.find(kPrompt); at != text.npos; at = text.find(kPrompt, at + 1)) ++count;
  return count;
}

std::string NewStem() {
  static std::atomic<uint64_t> flights = 0;
  return absl::StrCat("flight", ++flights);
}

}  // namespace

std::optional<double> ValueIn(std::string_view answer) {
  const size_t sign = answer.find('=');
  if (sign == answer.npos) return std::nullopt;
  return Number(answer.substr(sign + 1));
}

Lockstep::Lockstep(const Program& program, const Scratch& root, const Script& script)
    : aircraft_(script.aircraft),
      patience_(std::max(program.patience, std::chrono::milliseconds(1))),
      stem_(root.path() / NewStem()),
      row_(script.columns.size() + 1) {
  WriteFiles(root, script);
  child_.emplace(program,
                 std::vector<std::string>{"--root=" + root.path().string(), "--nohighlight",
                                          "--script=" + stem_ + ".xml", "--suspend"},
                 stem_ + ".log");
  Connect();
  Begin(script.first_commands + "resume\n");
  AwaitAnswers();
  FindPhase();
}

Lockstep::~Lockstep() {
  child_.reset();
  for (const char* ending : {".xml", "_start.xml", ".csv"}) unlink((stem_ + ending).c_str());
}

void Lockstep::WriteFiles(const Scratch& root, const Script& script) {
  const std::string name = std::filesystem::path(stem_).filename();
  std::string columns;
  for (const char* column : script.columns)
    absl::StrAppend(&columns, "<property>", column, "</property>\n");
  root.Write(name + "_start.xml",
             "<initialize name='start'>\n" + script.initial_conditions + "</initialize>\n");
  // The input must name a port, though none is opened.
  root.Write(name + ".xml", absl::StrFormat(R"(<runscript name="sortie">
<use aircraft="%s" initialize="../../%s_start"/>
<run start="0" end="1e9" dt="%.17g"/>
<input port="1" action="BLOCKING_INPUT"/>
<output name="%s.csv" type="CSV" rate="%d">
%s</output>
</runscript>
)",
                                            script.aircraft, name, kStepS, name, kTickHz, columns));
  const std::string fifo = stem_ + ".csv";
  mkfifo(fifo.c_str(), 0600);
  fifo_ = Descriptor(open(fifo.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC));
  if (!fifo_.is_open()) throw std::runtime_error("cannot make the FIFO " + fifo);
}

void Lockstep::Connect() {
  // JSBSim calls accept once as it opens its input. A connection that is already waiting then gets
  // no greeting and is left blocking, so JSBSim hangs in its first read. It opens its output next,
  // so the columns' heading shows that this call is past.
  const auto deadline = std::chrono::steady_clock::now() + patience_;
  while (!ReadRows()) {
    if (child_->EndsWithin(std::chrono::milliseconds(2)) ||
        std::chrono::steady_clock::now() > deadline) {
      Fail();
    }
  }
  socket_ = child_->Connect();
  if (!socket_.is_open()) Fail();
  const timeval timeout{patience_.count() / 1000, patience_.count() % 1000 * 1000};
  setsockopt(socket_.get(), SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof(timeout));
  answers_due_ = 1;  // The greeting.
  AwaitAnswers();
  // It reads the socket twice while starting up, and only then suspends itself, which would undo a
  // `resume`.
  for (int reads = 0; reads < 2; ++reads) {
    Begin(kAskTime);
    AwaitAnswers();
  }
}

// Brings it to the end of a step that writes a row. An answer comes in mid-step, when only the rows
// of earlier steps are sure to have been written.
void Lockstep::FindPhase() {
  constexpr int kSettlingSteps = 3;
  constexpr int kMostSteps = 10;
  std::vector<double> times_s;
  for (int step = 0; step < kMostSteps; ++step) {
    Begin(kAskTime);
    AwaitAnswers();
    const double last_step_s = ValueIn(answers_).value_or(NAN) - kStepS;
    while (ReadRows()) continue;
    while (TakeRow()) times_s.push_back(row_[0]);
    const bool found = std::ranges::any_of(
        times_s, [&](double time_s) { return std::abs(time_s - last_step_s) < kStepS / 4; });
    if (found && step >= kSettlingSteps) {
      Send("\n");
      Finish();
      return;
    }
  }
  throw std::runtime_error("JSBSim does not fly " + aircraft_ +
                           " in lockstep; use the JSBSim that ./dev build fetches");
}

void Lockstep::Begin(std::string_view commands) {
  answers_due_ = static_cast<int>(std::ranges::count(commands, '\n'));
  Send(commands);
}

const std::string& Lockstep::Continue() {
  // Sent any sooner, the empty line would be read together with the commands, as one step.
  AwaitAnswers();
  Send("\n");
  return answers_;
}

void Lockstep::Finish() {
  while (!TakeRow()) {
    pollfd waiting{fifo_.get(), POLLIN, 0};
    const int ready = poll(&waiting, 1, static_cast<int>(patience_.count()));
    if (ready < 0 && errno == EINTR) continue;
    if (ready <= 0 || !ReadRows()) Fail();
  }
}

const std::string& Lockstep::Tick(std::string_view commands) {
  Begin(commands);
  Continue();
  Finish();
  return answers_;
}

void Lockstep::Send(std::string_view text) {
  if (send(socket_.get(), text.data(), text.size(), MSG_NOSIGNAL) != std::ssize(text)) Fail();
}

void Lockstep::AwaitAnswers() {
  answers_.clear();
  std::array<char, 1024> buffer;
  while (CountPrompts(answers_) < answers_due_) {
    const ssize_t size = recv(socket_.get(), buffer.data(), buffer.size(), 0);
    if (size < 0 && errno == EINTR) continue;
    if (size <= 0) Fail();
    answers_.append(buffer.data(), size);
  }
}

bool Lockstep::ReadRows() {
  std::array<char, 4096> buffer;
  const ssize_t size = read(fifo_.get(), buffer.data(), buffer.size());
  if (size > 0) unread_.append(buffer.data(), size);
  return size > 0;
}

bool Lockstep::TakeRow() {
  const size_t end = unread_.find('\n');
  if (end == std::string::npos) return false;
  std::string_view rest(unread_.data(), end);
  for (double& value : row_) {
    value = Number(rest);
    rest.remove_prefix(std::min(rest.find(','), rest.size()));
    if (!rest.empty()) rest.remove_prefix(1);
  }
  unread_.erase(0, end + 1);
  return true;
}

void Lockstep::Fail() {
  const std::string message = "JSBSim, flying " + aircraft_ + ", " + child_->Fate();
  if (child_->EndedBy(SIGFPE)) throw NumericFault(message);
  throw std::runtime_error(message);
}

}  // namespace sortie::jsbsim
