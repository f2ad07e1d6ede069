#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

namespace sortie::load {

// Durations from a microsecond to over an hour, to within half a percent, in constant memory.
class Histogram {
 public:
  void Add(double ms) {
    const double bin = std::log(std::max(ms, kLeastMs) / kLeastMs) * kBinsPerE;
    ++counts_[std::min(static_cast<size_t>(bin), counts_.size() - 1)];
    ++total_;
    max_ms_ = std::max(max_ms_, ms);
  }

  Histogram& operator+=(const Histogram& other) {
    for (size_t bin = 0; bin < counts_.size(); ++bin) counts_[bin] += other.counts_[bin];
    total_ += other.total_;
    max_ms_ = std::max(max_ms_, other.max_ms_);
    return *this;
  }

  // The duration that this share of all took at most; 0 when there are none.
  double PercentileMs(double share) const {
    const double wanted = share * static_cast<double>(total_);
    uint64_t seen = 0;
    for (size_t bin = 0; bin < counts_.size(); ++bin) {
      seen += counts_[bin];
      if (seen > 0 && static_cast<double>(seen) >= wanted)
        return std::min(max_ms_, kLeastMs * std::exp((static_cast<double>(bin) + 0.5) / kBinsPerE));
    }
    return 0;
  }

  double max_ms() const { return max_ms_; }

 private:
  static constexpr double kLeastMs = 1e-3;
  static constexpr double kBinsPerE = 100;

  std::vector<uint64_t> counts_ = std::vector<uint64_t>(2300);
  uint64_t total_ = 0;
  double max_ms_ = 0;
};

}  // namespace sortie::load
