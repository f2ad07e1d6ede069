// The ranges of what a host may send. Within them, positions keep a millimetre of precision and no
// square overflows a float.
#pragma once

namespace sortie {

inline constexpr double kMaxPositionM = 1e12;
inline constexpr double kMinSizeM = 1e-3;
inline constexpr double kMaxSizeM = 1e7;
inline constexpr double kMaxScale = 1e6;
inline constexpr double kMaxSpeedMps = 1e6;
inline constexpr unsigned kMaxSquadSize = 32;

inline constexpr float kMaxAltitudeM = 1e5F;
inline constexpr double kMaxSpinRadPerS = 1e3;
inline constexpr double kMaxGravityMps2 = 1e4;
// The hit points of a missile whose sheet gives none.
inline constexpr float kUnbreakable = 1e11F;

}  // namespace sortie
