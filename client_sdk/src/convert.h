// Between the SDK's structs and the protocol's messages.
#pragma once

#include "sortie/v1/service.pb.h"
#include "sortie/world.h"

namespace sortie::sdk {

// Whether a name can cross the protocol, which drops a whole message for one bad string.
bool IsUsableName(const std::string& name);
bool HasUsableNames(const Order& order);
bool HasUsableNames(const Airfield& airfield);

void Write(const Vec3& from, v1::Vec3* to);
void Write(const Quat& from, v1::Quat* to);
void Write(const Offset& from, v1::Offset* to);
void Write(const Options& from, v1::Open* to);
void Write(const Order& from, v1::Order* to);
void Write(const Air& from, v1::SetAir* to);
void Write(const Airfield& from, v1::Airfield* to);
void Write(const Explanation& from, v1::Explanation* to);
void Write(const Glow& from, v1::SetGlow* to);
void Write(const Ship& from, v1::Spawn* to);
void Write(const Squad& from, v1::SetSquad* to);
void AddRow(ShipId id, const State& state, v1::ShipStates* to);
void AddRow(ShipId id, const Controls& controls, v1::Controls* to);
v1::FlownBy ToProto(FlownBy flown_by);

Vec3 Read(const v1::Vec3& from);
Controls ReadControls(const v1::Controls& from, int row);
Aim ReadAim(const v1::Aims& from, int row);
Radio Read(const v1::Radio& from);
// As Read, with the call's name.
Radio ReadCall(const v1::Radio& from);
// For the kinds of event that the SDK only passes on.
std::optional<Event> ReadReport(const v1::Event& from);
Problem Read(const v1::Problem& from);
Explanation Read(const v1::Explanation& from);

// Re-expresses a position after the origin has moved to `origin`.
void Shift(const Vec3& origin, v1::Vec3* position);
void Shift(const Vec3& origin, Vec3& position);
void Shift(const Vec3& origin, Order& order);

}  // namespace sortie::sdk
