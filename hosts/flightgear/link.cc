#include "hosts/flightgear/link.h"

#include <poll.h>

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"

namespace sortie::flightgear {
namespace {

constexpr int kPollMs = 100;
constexpr double kQuietS = 3;
constexpr double kHintAfterS = 10;
constexpr std::chrono::seconds kRefusedFor{2};
constexpr int kMostPacketsAtOnce = 1000;
constexpr size_t kLongestLine = 200;
// By when FlightGear draws what answers a frame, it has taken this many more steps.
constexpr double kStepsToDraw = 2;
constexpr double kOutOfSightM = 5000;

std::string OneLine(const std::string& text) {
  std::string line = text;
  std::ranges::replace_if(
      line, [](unsigned char c) { return absl::ascii_iscntrl(c); }, ' ');
  return line;
}

}  // namespace

Link::Link(const Settings& settings, const std::atomic<bool>& is_interrupted, std::ostream& log)
    : settings_(settings),
      is_interrupted_(is_interrupted),
      log_(log),
      inlet_(UdpSocket::ListenOn(settings.ports.bridge, settings.ports.frames)),
      controls_(OutletFor(Ports::kControls)),
      messages_(OutletFor(Ports::kMessages)),
      multiplayer_(OutletFor(Ports::kMultiplayer)) {}

Link::Outlet Link::OutletFor(Ports::Offset offset) const {
  return {UdpSocket::SendTo(settings_.ports.flightgear, settings_.ports.frames + offset), offset};
}

void Link::WarnOnce(const std::string& kind, const std::string& line) {
  if (warned_.insert(kind).second) log_ << "sortie-flightgear: " << line << std::endl;
}

std::optional<Frame> Link::Await() {
  while (!has_quit_ && !is_interrupted_ && !(settings_.seconds && time_s() >= *settings_.seconds)) {
    std::array<pollfd, 2> sources = {
        {{inlet_.descriptor(), POLLIN, 0}, {settings_.console, POLLIN, 0}}};
    poll(sources.data(), sources.size(), kPollMs);
    if (sources[1].revents != 0) ReadConsole();
    if (std::optional<Frame> frame = ReadPackets()) {
      // Or FlightGear would fly them on by itself, and at last forget them.
      if (frame->is_paused) Draw();
      return frame;
    }
    has_quit_ = has_quit_ || !BearSilence();
  }
  return std::nullopt;
}

std::optional<Frame> Link::ReadPackets() {
  std::optional<Frame> newest;
  for (int count = 0; count < kMostPacketsAtOnce; ++count) {
    const std::optional<UdpSocket::Packet> packet = inlet_.Receive();
    if (!packet) break;
    if (packet->sender != settings_.ports.flightgear) {
      WarnOnce("sender",
               absl::StrCat("packets from ", packet->sender,
                            " are ignored; if FlightGear runs there, say so with --flightgear"));
      continue;
    }
    if (packet->bytes.starts_with(kMultiplayerMagic)) continue;
    std::optional<Frame> frame;
    try {
      frame = continuity_.Take(ReadFrame(packet->bytes));
    } catch (const std::runtime_error& error) {
      WarnOnce("packet",
               absl::StrCat("a packet on port ", settings_.ports.frames, " is ignored, since ",
                            error.what(), "; start FlightGear again with the flags above"));
      continue;
    }
    heard_at_ = Clock::now();
    if (warned_.erase("quiet") > 0 || !newest_) log_ << "FlightGear is here." << std::endl;
    if (!frame) continue;
    if (newest_ && frame->call_count > newest_->call_count) Hear(frame->call);
    frame->has_leapt |= newest && newest->has_leapt;
    newest = newest_ = frame;
    ++frames_;
  }
  return newest;
}

bool Link::BearSilence() {
  const double silent_s = std::chrono::duration<double>(Clock::now() - heard_at_).count();
  if (!newest_) {
    const std::string cause =
        absl::StrCat("no frame has come from FlightGear on UDP port ", settings_.ports.frames,
                     " of ", settings_.ports.bridge,
                     "; start it with the flags above, or make --port agree with its own");
    if (silent_s > settings_.start_within_s) throw std::runtime_error(cause);
    if (silent_s > kHintAfterS) WarnOnce("start", "still waiting: " + cause);
    return true;
  }
  if (silent_s > settings_.quit_after_s) {
    log_ << "FlightGear has quit." << std::endl;
    return false;
  }
  if (silent_s > kQuietS) {
    WarnOnce("quiet",
             absl::StrCat("FlightGear has gone quiet; waiting up to ", settings_.quit_after_s,
                          " s, in case it is being reset. Ctrl-C ends now"));
  }
  return true;
}

void Link::ReadConsole() {
  std::array<char, kLongestLine> bytes{};
  const ssize_t length = read(settings_.console, bytes.data(), bytes.size());
  if (length <= 0) settings_.console = -1;
  typed_ += length > 0 ? std::string(bytes.data(), length) : "\n";
  for (size_t end = typed_.find('\n'); end != std::string::npos; end = typed_.find('\n')) {
    const std::string word =
        absl::AsciiStrToLower(absl::StripAsciiWhitespace(typed_.substr(0, end)));
    typed_.erase(0, end + 1);
    if (!word.empty()) Hear(absl::StrReplaceAll(word, {{" ", "_"}, {"-", "_"}}));
  }
  typed_.resize(std::min(typed_.size(), kLongestLine));
}

void Link::Hear(const std::string& word) {
  const std::optional<Call> call = CallNamed(word);
  if (call == Call::kQuit) {
    has_quit_ = true;
  } else if (call) {
    calls_.push_back(*call);
  } else {
    log_ << "sortie-flightgear: there is no call \"" << OneLine(word) << "\"; use "
         << absl::StrJoin(kCallNames, ", ",
                          [](std::string* out, const CallName& name) { *out += name.word; })
         << std::endl;
  }
}

// A reset closes FlightGear's ports for a while, but then its frames stop too.
void Link::Send(Outlet& outlet, const std::string& packet) {
  if (outlet.socket.Send(packet)) return;
  const Clock::time_point now = Clock::now();
  if (!outlet.refused_since || now - outlet.refused_at > kRefusedFor) outlet.refused_since = now;
  outlet.refused_at = now;
  if (now - *outlet.refused_since < kRefusedFor) return;
  const int port = settings_.ports.frames + outlet.offset;
  WarnOnce(absl::StrCat("port ", port),
           absl::StrCat("FlightGear does not listen on UDP port ", port, ", so it gets no ",
                        std::array{"controls", "messages", "aircraft"}[outlet.offset - 1],
                        "; start it with all the flags above, and with no other --multiplay"));
}

void Link::Show(std::vector<Sighting> sightings) {
  // The protocol has no goodbye, and FlightGear goes on drawing for 10 s what it no longer hears
  // of.
  for (Sighting& old : shown_) {
    if (std::ranges::count(sightings, old.callsign, &Sighting::callsign) > 0 || !newest_) continue;
    const Vec3 place{old.state.place.x, old.state.place.y, -kOutOfSightM};
    Send(multiplayer_, PositionPacket({old.callsign, old.look, {place}}, newest_->clock_s + 1e-3));
  }
  shown_ = std::move(sightings);
  Draw();
}

void Link::Draw() {
  if (!newest_) return;
  for (Sighting sighting : shown_) {
    sighting.state = sighting.state.After(kStepsToDraw * newest_->step_s);
    if (newest_->is_paused) {
      sighting.state.velocity = sighting.state.spin = {0, 0, 0};
      sighting.controls.fire = 0;
    }
    Send(multiplayer_, PositionPacket(sighting, newest_->clock_s));
  }
}

void Link::Steer(const Controls& controls) { Send(controls_, ControlsPacket(controls)); }

void Link::Say(const std::string& line) {
  log_ << OneLine(line) << std::endl;
  Send(messages_, OneLine(line).substr(0, kLongestLine) + "\n");
}

}  // namespace sortie::flightgear
