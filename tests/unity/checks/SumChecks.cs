using System;
using System.Globalization;
using System.Linq;
using System.Reflection;
using Sortie;
using UnityEngine;

// The plain classes, with no server.
class SumChecks : Stage {
  // Its x lies along the world's -z, and its z along the world's x.
  static readonly Placement Turned = new Placement(V(10, 0, 0), Quaternion.AngleAxis(90, Vector3.up), V(-2, 3, 4));

  public void ABoxTakesEachScaleWithoutItsSign() {
    Solid box = Solid.Box(Turned, V(1, 1, 1), V(1, 2, 3));
    ExpectNear(box.Position, V(14, 3, 2));
    ExpectNear(box.Size, V(2, 6, 12));
  }

  public void ASphereTakesTheLargestScale() => ExpectNear(Solid.Sphere(Turned, Vector3.zero, 2).Size, V(16, 16, 16));

  public void ACapsuleLiesAlongItsAxisAndIsNoShorterThanItIsWide() {
    Vector3[] sizes = { V(8, 8, 8), V(8, 9, 8), V(6, 12, 6) }, axes = { V(0, 0, 1), V(0, 1, 0), V(1, 0, 0) };
    for (int axis = 0; axis < 3; ++axis) {
      Solid capsule = Solid.Capsule(Turned, Vector3.zero, 1, 3, axis);
      ExpectNear(capsule.Size, sizes[axis]);
      Expect(Math.Abs(Vector3.Dot(capsule.Rotation * Vector3.up, axes[axis])) > 0.999, "a capsule along " + axes[axis]);
    }
  }

  public void AHullHoldsAllThatIsSolidInTheShipsOwnAxes() {
    BoxCollider body = Add<BoxCollider>(V(50, 0, 0), V(2, 2, 2));
    body.transform.rotation = Quaternion.AngleAxis(40, V(1, 2, 3));
    Add<SphereCollider>(V(0, 0, 2), Vector3.one, body);
    Add<CapsuleCollider>(Vector3.zero, Vector3.one, body).height = 3;
    var wing = new Mesh { vertices = new[] { V(0, 0, 0), V(4, 0, 0), V(0, 0, 0.1f) } };
    wing.UploadMeshData(true);
    Add<MeshCollider>(Vector3.zero, V(-1, 1, 1), body).sharedMesh = wing;
    Add<SphereCollider>(Vector3.zero, V(99, 99, 99), body).isTrigger = true;
    Hull hull = Colliders.HullOf(body.transform);
    ExpectNear(hull.Size, V(9, 6, 6));
    ExpectNear(hull.Center, V(-3.5f, 0, 2));
  }

  public void AStateIsThatOfTheHullsCentre() {
    BoxCollider box = Add<BoxCollider>(V(1, 0, 0), Vector3.one);
    box.center = V(0, 0, 5);
    box.gameObject.AddComponent<Rigidbody>().angularVelocity = V(0, 1, 0);
    State state = new ShipBody(box.transform).Read(0);
    ExpectNear(state.Position.ToVector3(), V(1, 0, 5));
    ExpectNear(state.Velocity.ToVector3(), V(5, 0, 0));
  }

  public void AShipThatAScriptMovesHasVelocitiesAndAJumpAddsNone() {
    var motion = new MotionTracker();
    motion.Note(V(7, 0, 0), Quaternion.AngleAxis(179, Vector3.up), 0);
    motion.Note(V(8, 0, 0), Quaternion.AngleAxis(-179, Vector3.up), 0.1);
    motion.Jump();
    motion.Note(V(900, 0, 0), Quaternion.identity, 0.2);
    ExpectNear(motion.Velocity, V(10, 0, 0));
    ExpectNear(motion.AngularVelocity, V(0, 20 * Mathf.Deg2Rad, 0));
  }

  public void ASheetHasDecimalPointsInEveryCulture() {
    CultureInfo usual = CultureInfo.CurrentCulture, german = (CultureInfo)CultureInfo.InvariantCulture.Clone();
    german.NumberFormat.NumberDecimalSeparator = ",";
    CultureInfo.CurrentCulture = german;
    string sheet = new Craft { strafeAcceleration = 1.5f, muzzleSpeed = 99.5f }.Sheet(V(5, 0, 7.6000004f));
    CultureInfo.CurrentCulture = usual;
    Expect(sheet.Contains("length_m: 7.6 ") && !sheet.Contains(","), "points in " + sheet);
    world.World.DefineVehicle("sound", sheet);
  }

  public void NoPublicTypeHasTheNameOfOneOfUnitys() {
    var unitys = typeof(Vector3).Assembly.GetExportedTypes().Select(it => it.Name);
    string[] clashes = typeof(World).Assembly.GetExportedTypes().Select(it => it.Name).Intersect(unitys).ToArray();
    Expect(clashes.Length == 0, "no clash, but " + string.Join(", ", clashes));
  }

  public void TheLibrarysCallbackIsOneThatIl2cppCanCompile() {
    var callback = (Delegate)typeof(World).GetField("Trampoline", BindingFlags.Static | BindingFlags.NonPublic).GetValue(null);
    Expect(callback.Method.IsStatic &&
           callback.Method.GetCustomAttributes(false).Any(it => it.GetType().Name == "MonoPInvokeCallbackAttribute"),
           "a static method with the attribute");
  }
}
