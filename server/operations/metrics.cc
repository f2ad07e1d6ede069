#include "server/operations/metrics.h"

#include <prometheus/counter.h>
#include <prometheus/exposer.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>

#include "server/operations/address.h"
#include "server/operations/machine.h"

namespace sortie::server {
namespace {

using prometheus::MetricType;

// What is read when Prometheus asks, instead of being kept up to date.
class Readings final : public prometheus::Collectable {
 public:
  explicit Readings(std::function<Census()> take_census) : take_census_(std::move(take_census)) {}

  std::vector<prometheus::MetricFamily> Collect() const override {
    std::vector<prometheus::MetricFamily> families;
    const auto add = [&](MetricType type, const char* name, const char* help, auto value) {
      prometheus::ClientMetric metric;
      metric.counter.value = metric.gauge.value = static_cast<double>(value);
      families.push_back({name, help, type, {metric}});
    };
    const Census census = take_census_();
    constexpr MetricType kGauge = MetricType::Gauge;
    constexpr MetricType kCounter = MetricType::Counter;
    add(kGauge, "sortie_worlds", "Open worlds.", census.worlds);
    add(kGauge, "sortie_max_worlds", "The limit on open worlds.", census.max_worlds);
    add(kGauge, "sortie_pilots", "Pilots flown in each open world's last tick.", census.pilots);
    add(kGauge, "sortie_overloaded_worlds", "Worlds whose pilots think less than usual.",
        census.overloaded_worlds);
    add(kGauge, "sortie_queued_bytes", "Messages waiting for a worker.", census.queued_bytes);
    add(kGauge, "sortie_worker_threads", "Threads that fly pilots.", census.worker_threads);
    add(kCounter, "sortie_worker_busy_seconds_total", "Time spent on worlds, over all threads.",
        census.worker_busy_s);
    add(kGauge, "sortie_draining", "1 while the server is draining.", census.draining);
    add(kGauge, "sortie_wedged", "1 while the worker pool is wedged.", census.wedged);
    add(kGauge, "sortie_memory_limit_bytes", "The limit on resident memory.",
        census.memory_limit_bytes);
    add(kGauge, "process_resident_memory_bytes", "Resident memory.", ResidentBytes());
    add(kGauge, "sortie_peak_resident_memory_bytes", "The most resident memory so far.",
        PeakResidentBytes());
    add(kCounter, "process_cpu_seconds_total", "User and system CPU time.",
        Seconds(ProcessCpuTime()));
    return families;
  }

 private:
  std::function<Census()> take_census_;
};

}  // namespace

struct Metrics::Parts {
  prometheus::Family<prometheus::Counter>& Counters(const char* name, const char* help) const {
    return prometheus::BuildCounter().Name(name).Help(help).Register(*registry);
  }

  prometheus::Counter& Endings(absl::StatusCode status) {
    return endings.Add({{"status", absl::StatusCodeToString(status)}});
  }

  std::shared_ptr<prometheus::Registry> registry = std::make_shared<prometheus::Registry>();
  prometheus::Counter& ticks = Counters("sortie_ticks_total", "Ticks flown.").Add({});
  prometheus::Counter& pilot_ticks =
      Counters("sortie_pilot_ticks_total", "Pilots flown, summed over the flown ticks.").Add({});
  prometheus::Counter& skipped_ticks =
      Counters("sortie_ticks_skipped_total", "Real-time ticks that a newer one overtook.").Add({});
  prometheus::Family<prometheus::Counter>& endings =
      Counters("sortie_streams_ended_total", "Streams that ended or were refused, by gRPC status.");
  prometheus::Histogram& latency =
      prometheus::BuildHistogram()
          .Name("sortie_tick_seconds")
          .Help("From a flown tick's arrival until its reply is ready, waiting included.")
          .Register(*registry)
          .Add({},
               prometheus::Histogram::BucketBoundaries{0.0001, 0.00025, 0.0005, 0.001, 0.002, 0.004,
                                                       0.008, 0.016, 0.033, 0.066, 0.125, 0.25, 1});
  std::shared_ptr<Readings> readings;
  std::unique_ptr<prometheus::Exposer> exposer;
};

Metrics::Metrics() : parts_(std::make_unique<Parts>()) {
  // A series that begins at 1 would not show as an increase.
  using enum absl::StatusCode;
  for (const absl::StatusCode status :
       {kOk, kCancelled, kInvalidArgument, kDeadlineExceeded, kResourceExhausted,
        kFailedPrecondition, kPermissionDenied, kInternal, kUnavailable, kUnauthenticated}) {
    parts_->Endings(status);
  }
}

Metrics::~Metrics() = default;

absl::StatusOr<std::string> Metrics::Serve(const std::string& listen,
                                           std::function<Census()> take_census) {
  constexpr const char* kFlag = "--metrics-listen";
  const absl::StatusOr<Address> address = Address::Parse(listen, kFlag);
  if (!address.ok()) return address.status();
  if (address->host.starts_with('[')) {
    return absl::InvalidArgumentError("--metrics-listen takes only IPv4; use 127.0.0.1 or 0.0.0.0");
  }
  try {
    // A client that says nothing holds a thread until the timeout.
    parts_->exposer = std::make_unique<prometheus::Exposer>(std::vector<std::string>{
        "listening_ports", listen, "num_threads", "4", "request_timeout_ms", "2000"});
  } catch (const std::exception&) {
    return CannotListen(listen, kFlag);
  }
  parts_->readings = std::make_shared<Readings>(std::move(take_census));
  parts_->exposer->RegisterCollectable(parts_->readings);
  parts_->exposer->RegisterCollectable(parts_->registry);
  return address->WithPort(parts_->exposer->GetListeningPorts().at(0));
}

void Metrics::StopServing() { parts_->exposer.reset(); }

void Metrics::NoteFlownTick(size_t pilots, double latency_s) {
  parts_->ticks.Increment();
  parts_->pilot_ticks.Increment(static_cast<double>(pilots));
  parts_->latency.Observe(latency_s);
}

void Metrics::NoteSkippedTick() { parts_->skipped_ticks.Increment(); }

void Metrics::NoteEnding(absl::StatusCode status) { parts_->Endings(status).Increment(); }

}  // namespace sortie::server
