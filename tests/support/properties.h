#pragma once

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include "pilot/core/math.h"

namespace sortie::pilot {

// With a fixed seed, so that a failure can be repeated.
template <class Property>
void ExpectProperty(Property property) {
  rc::detail::TestParams parameters;
  parameters.seed = 20261;
  parameters.maxSuccess = 300;
  const auto result = rc::detail::checkTestable(property, rc::detail::TestMetadata(), parameters);
  if (result.template is<rc::detail::SuccessResult>()) return;
  std::ostringstream text;
  rc::detail::printResultMessage(result, text);
  ADD_FAILURE() << text.str();
}

inline float AnyNumber(int low, int high) {
  return static_cast<float>(*rc::gen::resize(100, rc::gen::inRange(100 * low, 100 * high + 1))) /
         100;
}

inline Vec3 AnyVector(int low, int high) {
  const float x = AnyNumber(low, high);
  const float y = AnyNumber(low, high);
  return {x, y, AnyNumber(low, high)};
}

}  // namespace sortie::pilot
