#pragma once

#include "sortie/v1/explanation.pb.h"
#include "sortie/v1/vehicle.pb.h"

namespace sortie::pilot {

// Replaces the explanation's figures with those of the two sheets' family.
void ExplainLearnt(const v1::VehicleType& declared, const v1::VehicleType& learnt,
                   v1::Explanation& why);

}  // namespace sortie::pilot
