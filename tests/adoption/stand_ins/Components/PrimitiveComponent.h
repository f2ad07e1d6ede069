// Only the shapes of what the Unreal recipe names.
#pragma once

using uint64 = unsigned long long;
enum EName { NAME_None };

struct FVector {
  FVector(double x, double y, double z);
  double X, Y, Z;
};

struct FQuat {
  FVector RotateVector(FVector vector) const;
  double X, Y, Z, W;
};

struct UPrimitiveComponent {
  FVector GetComponentLocation() const;
  FQuat GetComponentQuat() const;
  FVector GetPhysicsLinearVelocity();
  FVector GetPhysicsAngularVelocityInRadians() const;
  void AddForce(FVector force, EName bone, bool is_acceleration);
  void SetPhysicsAngularVelocityInDegrees(FVector spin);
};
