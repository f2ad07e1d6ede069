#pragma once

#include "server/session/context.h"

namespace sortie::server {

// The orders about airfields and the ground. Each throws Refusal, with the reason, for one that
// `self` could not carry out.

pilot::Order::TakeOff ReadTakeOff(const v1::TakeOff& given, const pilot::Ship& self,
                                  const Context& context);
pilot::Order::Land ReadLand(const v1::Land& given, const pilot::Ship& self, const Context& context);
// Any of `attackers` may have the weapon.
pilot::Order::Strike ReadStrike(const v1::Strike& given,
                                std::span<const pilot::ShipHandle> attackers,
                                const pilot::Ship& self, const Context& context);
pilot::Order::ControlArea ReadControlArea(const v1::ControlArea& given, const pilot::Ship& self,
                                          const Context& context);
pilot::Order::Support ReadSupport(const v1::Support& given, const pilot::Ship& self,
                                  const Context& context);

}  // namespace sortie::server
