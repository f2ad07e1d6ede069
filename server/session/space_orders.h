// Checks the orders for paths, flight and docking. Each throws Refusal.
#pragma once

#include "server/session/context.h"

namespace sortie::server {

pilot::Order::FollowPath ReadFollowPath(const v1::FollowPath& given, const pilot::Ship& self,
                                        const Context& context);
pilot::Order::Flee ReadFlee(const v1::Flee& given, const Context& context);
pilot::Order::Dock ReadDock(const v1::Dock& given, const pilot::Ship& self, const Context& context);
pilot::Order::Launch ReadLaunch(const v1::LaunchFrom& given, const pilot::Ship& self,
                                const Context& context);

}  // namespace sortie::server
