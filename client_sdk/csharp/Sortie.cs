// Sortie for C#: this file, and libsortie where the runtime finds it. It needs no unsafe code.
//
// Each method does what its namesake in sortie.h and world.h does, and zero or null is every
// member's default. Bad arguments throw SortieException. Use a World from one thread at a time.
//
// What a game calls on every tick allocates nothing. The strings of events, problems and
// explanations are made only when they are read. That can be done until a megabyte of newer ones
// has come, and then throws InvalidOperationException, so keep the string and not the struct.
//
// The parts that are marked GENERATED come from proto/ and sortie.h, by `./dev generate`.
using System;
using System.Collections.Generic;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Text;

namespace Sortie {

public enum Status { Ok, InvalidArgument, TimedOut, Failed, Busy, None }
public enum Axes { ZUp, Unity, Unreal, Godot, Ned, Custom, Earth }
public enum Direction { PlusX = 1, MinusX, PlusY, MinusY, PlusZ, MinusZ }
public enum ZoneShape { Box, Sphere, Cone }
public enum Layout { Unity = 1, Unreal, Godot }
public enum Source { None, Pilot, Fallback }
// BEGIN GENERATED: enums FlownBy SetVisibility.Visibility Zone.Kind Formation SetRelation.Relation
public enum FlownBy { Sortie, Host }
public enum Visibility { BySenses, Seen, Hidden }
public enum ZoneKind { Territory = 1, KeepIn, KeepOut, Cloud, Searchlight, Gravity, RallyPoint }
public enum Formation { Wedge = 1, LineAbreast, Trail, Echelon, FingerFour }
public enum Relation { Enemy = 1, Neutral, Ally }
// END GENERATED
// BEGIN GENERATED: enums Event.Kind Outcome Problem.Code
public enum EventKind {
  OrderOutcome, OrderProgress, Launch, Decline, Radio, BailOut, DoorCall, Docked, Stuck
}
public enum Outcome {
  None, Arrived, Completed, TargetDestroyed, TargetGone, Unreachable, Cancelled, Refused,
  TargetLost, OutOfAmmunition, Aborted
}
public enum ProblemCode {
  Other, BadValue, UnknownId, RepeatedId, BadColumns, Unsupported, ReversedControl, TooMany,
  RecordingStopped, BlindWhiskers, Overloaded, WrongSheet, OverLimit, BadMemory, LongSearch,
  ConnectionBroke
}
// END GENERATED
// BEGIN GENERATED: order_enums
public enum OrderKind {
  GoTo = 1, Patrol, Follow, Attack, Engage, Hold, Escort, Guard, Regroup, AttackMyTarget, CoverMe,
  BreakFormation, TakeOff, Land, Strike, ControlArea, Support, Steer, FollowPath, Flee, Dock, Launch
}
public enum Side { Left = 1, Right, Outwards }
public enum Method { Any, Strafe, Rockets, LevelBombing, DiveBombing }
// END GENERATED

public sealed class SortieException : Exception {
  public readonly Status Status;
  public SortieException(Status status, string message) : base(message) { Status = status; }
}

public struct Vec3 {
  public double X, Y, Z;
  public Vec3(double x, double y, double z) { X = x; Y = y; Z = z; }
}

public struct Quat {
  public float X, Y, Z, W;
  public Quat(float x, float y, float z, float w) { X = x; Y = y; Z = z; W = w; }
}

public struct Pose {
  public Vec3 Position;
  public Quat Orientation;
  public Pose(Vec3 position, Quat orientation = default(Quat)) {
    Position = position;
    Orientation = orientation;
  }
}

public struct Offset { public float ForwardM, RightM, UpM; }

// ---- What is described now and then

public sealed class Options {
  public string Address, Token;
  public bool Tls;
  public string TlsCaPem, TlsServerName;
  public bool LinkIsEncrypted;
  public string RecordDir;
  public Axes Axes;
  public Direction Forward, Right, Up;  // For Axes.Custom.
  public double UnitM;
  public Vec3? Gravity;
  public ulong Seed;
  public float FallbackAfterS;
  public uint SilenceTimeoutMs, GiveUpAfterMs, WhiskersPerShip;
  // An exception that it throws comes out of the Step or Post that called it.
  public Func<Ray, double> CastRay;
  public double LatitudeDeg, LongitudeDeg;  // The middle of the theatre, for Axes.Earth.
  // Returns false if the tile is not ready. An exception comes out as one of CastRay does.
  public Func<Tile, bool> FillTile;
  public float TerrainSpacingM, TerrainHighestM;
  public uint TerrainMegabytes;
}

// It and its arrays are used again for the next tile.
public sealed class Tile {
  public ulong Id;
  public float SpacingM;
  public Vec3[] Places = new Vec3[0];
  public float[] Heights = new float[0];  // To fill in, one for each place.

  double[] numbers;

  internal void Read(ref Native.Tile tile) {
    int count = (int)tile.Count;
    if (Places.Length != count) {
      Places = new Vec3[count];
      Heights = new float[count];
      numbers = new double[3 * count];
    }
    Id = tile.Id;
    SpacingM = tile.SpacingM;
    Marshal.Copy(tile.Places, numbers, 0, numbers.Length);
    Marshal.Copy(tile.Heights, Heights, 0, count);
    for (int i = 0; i < count; ++i)
      Places[i] = new Vec3(numbers[3 * i], numbers[3 * i + 1], numbers[3 * i + 2]);
  }
}

// BEGIN GENERATED: classes Ship Squad Airfield
public sealed class Ship {
  public uint Team;
  public ulong Id;
  public string Vehicle;
  public string Doctrine;
  public string Name;
  public FlownBy FlownBy;
  public float HullScale;

  internal Native.Ship ToNative(Lent lent) => new Native.Ship {
    Size = SizeOf<Native.Ship>.Value,
    Team = this.Team,
    Id = this.Id,
    Vehicle = lent.Text(this.Vehicle),
    Doctrine = lent.Text(this.Doctrine),
    Name = lent.Text(this.Name),
    FlownBy = this.FlownBy,
    HullScale = this.HullScale,
  };
}

public sealed class Squad {
  public Formation Formation;
  public ulong Id;
  public ulong[] MemberIds;
  public string Doctrine;
  public float SpacingM;
  public bool HoldFire;

  internal Native.Squad ToNative(Lent lent) => new Native.Squad {
    Size = SizeOf<Native.Squad>.Value,
    Formation = this.Formation,
    Id = this.Id,
    MemberIds = lent.Pin(this.MemberIds),
    MemberIdsCount = World.Count(this.MemberIds),
    Doctrine = lent.Text(this.Doctrine),
    SpacingM = this.SpacingM,
    HoldFire = this.HoldFire,
  };
}

public sealed class Runway {
  public string Name;
  public Vec3 Start;
  public Vec3 End;
  public float WidthM;
  public bool RightHandCircuit;
  public string ReverseName;
}

public sealed class Parking {
  public Vec3 Position;
  public string Name;
}

public sealed class Airfield {
  public uint Team;
  public Runway[] Runways;
  public Vec3[][] Taxiways;
  public Parking[] Parking;

  internal Native.Airfield ToNative(Lent lent) => new Native.Airfield {
    Size = SizeOf<Native.Airfield>.Value,
    Team = this.Team,
    Runways = lent.Each(this.Runways, it => new Native.Runway {
      Size = SizeOf<Native.Runway>.Value,
      Name = lent.Text(it.Name),
      Start = it.Start,
      End = it.End,
      WidthM = it.WidthM,
      RightHandCircuit = it.RightHandCircuit,
      ReverseName = lent.Text(it.ReverseName),
    }),
    RunwaysCount = World.Count(this.Runways),
    Taxiways = lent.Each(this.Taxiways, it => new Native.Taxiway {
      Size = SizeOf<Native.Taxiway>.Value,
      Points = lent.Pin(it),
      PointsCount = World.Count(it),
    }),
    TaxiwaysCount = World.Count(this.Taxiways),
    Parking = lent.Each(this.Parking, it => new Native.Parking {
      Size = SizeOf<Native.Parking>.Value,
      Position = it.Position,
      Name = lent.Text(it.Name),
    }),
    ParkingCount = World.Count(this.Parking),
  };
}
// END GENERATED

// sortie.h lists the members that each kind reads. One object may be changed and given again.
// BEGIN GENERATED: order
public sealed class Order {
  public OrderKind Kind;
  public ulong? TargetId;
  public ulong? LeaderId;
  public ulong? ShipId;
  public ulong? ControllerId;
  public Vec3? Position;
  public Vec3? Facing;
  public Vec3[] Points;
  public string Airfield;
  public string Runway;
  public string Parking;
  public Offset? Offset;
  public float RadiusM;
  public float HeightM;
  public uint Laps;
  public uint PointsPassed;
  public Side Side;
  public Method Method;
  public bool FlyThrough;
  public bool HoldFire;
  public bool PressOn;
  public float? EngageWithinM;
  public float SpeedMps;
  public ulong[] NeverTriggerIds;
  public Vec3? Velocity;
  public ulong? AimAtId;
  public Vec3? Direction;
  public double? ArriveAtS;
  public Offset? Berth;
  public Offset? Entry;
  public float YawDeg;
  public float PitchDeg;
  public float RollDeg;
  public bool Loops;
  public ulong? FrameId;
  public string Piece;
  public string FramePiece;

  public Order(OrderKind kind) { Kind = kind; }

  // What its kind needs and it lacks, or null. The C API would take a zero for it.
  internal string Missing() {
    if (Kind == OrderKind.GoTo && Position == null)
      return "Position";
    if (Kind == OrderKind.Follow && LeaderId == null)
      return "LeaderId";
    if (Kind == OrderKind.Attack && TargetId == null)
      return "TargetId";
    if (Kind == OrderKind.Escort && ShipId == null)
      return "ShipId";
    if (Kind == OrderKind.Guard && Position == null)
      return "Position";
    if (Kind == OrderKind.Strike && Position == null && TargetId == null)
      return "Position or TargetId";
    if (Kind == OrderKind.ControlArea && Position == null)
      return "Position";
    if (Kind == OrderKind.Support && ControllerId == null)
      return "ControllerId";
    if (Kind == OrderKind.Steer && Velocity == null)
      return "Velocity";
    return null;
  }

  internal Native.Order ToNative(Lent lent) => new Native.Order {
    Size = SizeOf<Native.Order>.Value,
    Kind = this.Kind,
    TargetId = this.TargetId.GetValueOrDefault(),
    LeaderId = this.LeaderId.GetValueOrDefault(),
    ShipId = this.ShipId.GetValueOrDefault(),
    ControllerId = this.ControllerId.GetValueOrDefault(),
    Position = this.Position.GetValueOrDefault(),
    Facing = this.Facing.GetValueOrDefault(),
    Points = lent.Pin(this.Points),
    PointsCount = World.Count(this.Points),
    Airfield = lent.Text(this.Airfield),
    Runway = lent.Text(this.Runway),
    Parking = lent.Text(this.Parking),
    Offset = this.Offset.GetValueOrDefault(),
    RadiusM = this.RadiusM,
    HeightM = this.HeightM,
    Laps = this.Laps,
    PointsPassed = this.PointsPassed,
    Side = this.Side,
    Method = this.Method,
    HasPosition = this.Position.HasValue,
    HasOffset = this.Offset.HasValue,
    FlyThrough = this.FlyThrough,
    HoldFire = this.HoldFire,
    PressOn = this.PressOn,
    HasEngageWithinM = this.EngageWithinM.HasValue,
    EngageWithinM = this.EngageWithinM.GetValueOrDefault(),
    SpeedMps = this.SpeedMps,
    NeverTriggerIds = lent.Pin(this.NeverTriggerIds),
    NeverTriggerIdsCount = World.Count(this.NeverTriggerIds),
    Velocity = this.Velocity.GetValueOrDefault(),
    AimAtId = this.AimAtId.GetValueOrDefault(),
    HasAimAtId = this.AimAtId.HasValue,
    Direction = this.Direction.GetValueOrDefault(),
    ArriveAtS = this.ArriveAtS.GetValueOrDefault(),
    Berth = this.Berth.GetValueOrDefault(),
    Entry = this.Entry.GetValueOrDefault(),
    YawDeg = this.YawDeg,
    PitchDeg = this.PitchDeg,
    RollDeg = this.RollDeg,
    HasArriveAtS = this.ArriveAtS.HasValue,
    Loops = this.Loops,
    HasBerth = this.Berth.HasValue,
    HasEntry = this.Entry.HasValue,
    FrameId = this.FrameId.GetValueOrDefault(),
    Piece = lent.Text(this.Piece),
    FramePiece = lent.Text(this.FramePiece),
    HasShipId = this.ShipId.HasValue,
    HasFrameId = this.FrameId.HasValue,
  };
}
// END GENERATED

// ---- What crosses as it is. The order of the members is that of sortie.h.

#pragma warning disable 169, 649  // The library sets them.

public struct Zone {
  internal uint Size;
  public ZoneKind Kind;
  public ZoneShape Shape;
  public uint Team;
  public Pose Pose;
  public Vec3 BoxSize;
  public double Radius, Length;
  public float HalfAngleDeg, VisibilityM, GravityMps2;
}

// BEGIN GENERATED: struct Air
public struct Air {
  internal uint Size;
  public Vec3 Wind;
  public float OriginAltitudeM;
  [MarshalAs(UnmanagedType.U1)] public bool UniformDensity;
}
// END GENERATED

public struct Ray {
  internal uint Size;
  public ulong ShipId;
  public Vec3 Origin, Direction;
  public double Length;
}

public struct State {
  internal uint Size;
  public Vec3 Position;
  public Quat Orientation;
  public Vec3 Velocity, AngularVelocity, LocalWind;
  uint weaponsReady;
  [MarshalAs(UnmanagedType.U1)] bool hasWeaponsReady;
  [MarshalAs(UnmanagedType.U1)] public bool OnGround;

  public uint WeaponsReady {
    get { return hasWeaponsReady ? weaponsReady : uint.MaxValue; }
    set { weaponsReady = value; hasWeaponsReady = true; }
  }
}

// BEGIN GENERATED: struct Commands
public struct Commands {
  internal uint Size;
  public Source Source;
  public double AgeS;
  public float Pitch;
  public float Yaw;
  public float Roll;
  public float Throttle;
  public float StrafeRight;
  public float StrafeUp;
  public uint Fire;
  public float BankDeg;
  public float LoadG;
  public float AirspeedMps;
  public float BrakeLeft;
  public float BrakeRight;
  public float Flaps;
  public float AirBrakes;
  public float Propeller;
  [MarshalAs(UnmanagedType.U1)] public bool Boost;
  [MarshalAs(UnmanagedType.U1)] public bool GearUp;
  [MarshalAs(UnmanagedType.U1)] public bool TailWheelLocked;
  [MarshalAs(UnmanagedType.U1)] public bool SuperchargerHigh;
  [MarshalAs(UnmanagedType.U1)] public bool NavigationLights;
  [MarshalAs(UnmanagedType.U1)] public bool LandingLights;
  [MarshalAs(UnmanagedType.U1)] public bool CockpitLights;
  [MarshalAs(UnmanagedType.U1)] public bool CanopyOpen;
}
// END GENERATED

public struct Aim {
  internal uint Size;
  public uint Weapon;
  public float YawDeg, PitchDeg;
  public ulong TargetId;
}

public struct Event {
  internal uint Size;
  public EventKind Kind;
  public ulong ShipId, SquadId, OrderId, TargetId;
  public Outcome Outcome;
  public uint PointsPassed, Weapon;
  [MarshalAs(UnmanagedType.U1)] public bool FromAirfield;
  IntPtr reason, call, airfield, runway;
  public ulong ToShipId;
  public Vec3 TargetPosition;
  public ulong Tick;
  IntPtr piece;

  public string Piece => Texts.News.Read(piece);
  public string Reason => Texts.News.Read(reason);
  public string Call => Texts.News.Read(call);
  public string Airfield => Texts.News.Read(airfield);
  public string Runway => Texts.News.Read(runway);

  internal void KeepTexts() {
    Texts.News.Keep(ref piece);
    Texts.News.Keep(ref reason);
    Texts.News.Keep(ref call);
    Texts.News.Keep(ref airfield);
    Texts.News.Keep(ref runway);
  }
}

// BEGIN GENERATED: struct Problem News
public struct Problem {
  internal uint Size;
  public ProblemCode Code;
  public ulong ShipId;
  IntPtr fieldName;
  IntPtr message;
  public ulong Tick;

  public string Field => Texts.News.Read(fieldName);
  public string Message => Texts.News.Read(message);

  internal void KeepTexts() {
    Texts.News.Keep(ref fieldName);
    Texts.News.Keep(ref message);
  }
}
// END GENERATED

public struct Connection {
  internal uint Size;
  public Status Status;
  IntPtr message, server, recording;
  public ulong Tick, AnsweredTick, PilotTicks;
  public float ThinkingShare;
  public ulong Breaks;

  public string Message => Texts.Reports.Read(message);
  public string Server => Texts.Reports.Read(server);
  public string Recording => Texts.Reports.Read(recording);

  internal void KeepTexts() {
    Texts.Reports.Keep(ref message);
    Texts.Reports.Keep(ref server);
    Texts.Reports.Keep(ref recording);
  }
}

// BEGIN GENERATED: struct Explanation Reports
public struct Explanation {
  internal uint Size;
  public float StateAgeS;
  public ulong OrderId;
  public ulong SquadId;
  public ulong TargetId;
  IntPtr state;
  IntPtr stateReason;
  IntPtr maneuver;
  IntPtr maneuverReason;
  IntPtr role;
  IntPtr targetReason;
  IntPtr holdFireReason;
  IntPtr response;
  public Vec3 TargetPosition;
  public Vec3 WantedVelocity;
  public Vec3 ChosenVelocity;
  public Vec3 WantedFacing;
  public float TargetUnseenS;
  [MarshalAs(UnmanagedType.U1)] public bool TurnBlocked;
  public ulong LeaderId;

  public string State => Texts.Reports.Read(state);
  public string StateReason => Texts.Reports.Read(stateReason);
  public string Maneuver => Texts.Reports.Read(maneuver);
  public string ManeuverReason => Texts.Reports.Read(maneuverReason);
  public string Role => Texts.Reports.Read(role);
  public string TargetReason => Texts.Reports.Read(targetReason);
  public string HoldFireReason => Texts.Reports.Read(holdFireReason);
  public string Response => Texts.Reports.Read(response);

  internal void KeepTexts() {
    Texts.Reports.Keep(ref state);
    Texts.Reports.Keep(ref stateReason);
    Texts.Reports.Keep(ref maneuver);
    Texts.Reports.Keep(ref maneuverReason);
    Texts.Reports.Keep(ref role);
    Texts.Reports.Keep(ref targetReason);
    Texts.Reports.Keep(ref holdFireReason);
    Texts.Reports.Keep(ref response);
  }
}
// END GENERATED

#pragma warning restore 169, 649

public sealed class World : IDisposable {
  // Stands for no ship or squad.
  public const ulong NoId = ulong.MaxValue;

  static readonly Native.CastRay Trampoline = CastRay;
  static readonly Native.FillTile TileTrampoline = FillTile;
  readonly Handle world;
  readonly Callbacks callbacks = new Callbacks();
  readonly Lent lent = new Lent();

  public static string Version => Native.Text(Native.sortie_version());
  // Why the last Step, Post or Poll on this thread was not Ok.
  public static string LastError => Native.Text(Native.sortie_last_error());

  public World(Options options = null) {
    options = options ?? new Options();
    GC.KeepAlive(Texts.News);  // So that no tick is the one to allocate them.
    callbacks.Cast = options.CastRay;
    callbacks.Fill = options.FillTile;
    // Weak, since they may refer to this World, which would then never be finalized.
    GCHandle user = GCHandle.Alloc(callbacks, GCHandleType.Weak);
    using (lent) {
      var native = new Native.Options {
        Size = SizeOf<Native.Options>.Value, Address = lent.Text(options.Address),
        Token = lent.Text(options.Token), Tls = options.Tls, TlsCaPem = lent.Text(options.TlsCaPem),
        TlsServerName = lent.Text(options.TlsServerName), Axes = options.Axes,
        Forward = options.Forward, Right = options.Right, Up = options.Up, UnitM = options.UnitM,
        HasGravity = options.Gravity.HasValue, Gravity = options.Gravity ?? new Vec3(),
        Seed = options.Seed, FallbackAfterS = options.FallbackAfterS,
        SilenceTimeoutMs = options.SilenceTimeoutMs, GiveUpAfterMs = options.GiveUpAfterMs,
        WhiskersPerShip = options.WhiskersPerShip, User = GCHandle.ToIntPtr(user),
        LinkIsEncrypted = options.LinkIsEncrypted, RecordDir = lent.Text(options.RecordDir),
        CastRay = options.CastRay == null ? IntPtr.Zero : Marshal.GetFunctionPointerForDelegate(Trampoline),
        LatitudeDeg = options.LatitudeDeg, LongitudeDeg = options.LongitudeDeg,
        FillTile = options.FillTile == null ? IntPtr.Zero : Marshal.GetFunctionPointerForDelegate(TileTrampoline),
        TerrainSpacingM = options.TerrainSpacingM, TerrainHighestM = options.TerrainHighestM,
        TerrainMegabytes = options.TerrainMegabytes
      };
      IntPtr opened;
      Status status = Native.sortie_open(ref native, out opened);
      if (status != Status.Ok) user.Free();
      Check(status);
      world = new Handle(opened, user);
    }
  }

  public void Dispose() => world.Dispose();
  public void SetToken(string token) => Check(Native.sortie_set_token(world, Utf8(token)));
  public void DefineVehicle(string name, string sheet) =>
      Check(Native.sortie_define_vehicle(world, Utf8(name), Utf8(sheet)));
  public void DefineDoctrine(string name, string sheet) =>
      Check(Native.sortie_define_doctrine(world, Utf8(name), Utf8(sheet)));

  // ---- The level

  public void AddBox(string name, Pose pose, Vec3 size) =>
      Check(Native.sortie_add_box(world, Utf8(name), ref pose, ref size));
  public void AddSphere(string name, Vec3 position, double radius) =>
      Check(Native.sortie_add_sphere(world, Utf8(name), ref position, radius));
  public void AddCapsule(string name, Pose pose, double radius, double height) =>
      Check(Native.sortie_add_capsule(world, Utf8(name), ref pose, radius, height));
  public void AddMesh(string name, float[] vertices, int[] indices, Pose pose = default(Pose)) =>
      Check(Native.sortie_add_mesh(world, Utf8(name), vertices, Count(vertices), indices,
                                   Count(indices), ref pose));
  public void AddHeightField(string name, float[] heights, uint columns, double rowSpacing,
                             double columnSpacing, Pose pose = default(Pose)) =>
      Check(Native.sortie_add_height_field(world, Utf8(name), heights, Count(heights), columns,
                                           rowSpacing, columnSpacing, ref pose));
  public void AddTerrain(string name, float[] heights, uint columns, double rowSpacing,
                         double columnSpacing, Layout layout, double heightScale,
                         Pose pose = default(Pose)) =>
      Check(Native.sortie_add_terrain(world, Utf8(name), heights, Count(heights), columns,
                                      rowSpacing, columnSpacing, layout, heightScale, ref pose));
  public void AddConvexHull(string name, float[] points, Pose pose = default(Pose)) =>
      Check(Native.sortie_add_convex_hull(world, Utf8(name), points, Count(points), ref pose));
  public void DefineMesh(string shape, float[] vertices, int[] indices) =>
      Check(Native.sortie_define_mesh(world, Utf8(shape), vertices, Count(vertices), indices,
                                      Count(indices)));
  public void DefineConvexHull(string shape, float[] points) =>
      Check(Native.sortie_define_convex_hull(world, Utf8(shape), points, Count(points)));
  public void AddInstance(string name, string shape, Pose pose, Vec3? scale = null) {
    Vec3 factors = scale ?? new Vec3(1, 1, 1);
    Check(Native.sortie_add_instance(world, Utf8(name), Utf8(shape), ref pose, ref factors));
  }
  public void RemoveShape(string shape) => Check(Native.sortie_remove_shape(world, Utf8(shape)));
  public void MovePiece(string name, Pose pose) =>
      Check(Native.sortie_move_piece(world, Utf8(name), ref pose));
  public void MovePiece(string name, Pose pose, Vec3 velocity, Vec3 angularVelocity) =>
      Check(Native.sortie_move_piece_at(world, Utf8(name), ref pose, ref velocity,
                                        ref angularVelocity));
  public void SetDoor(string name, bool isDoor = true) =>
      Check(Native.sortie_set_door(world, Utf8(name), Flag(isDoor)));
  public void AttachPiece(string name, ulong parentId, Pose pose = default(Pose),
                          bool isHull = false) =>
      Check(Native.sortie_attach_piece(world, Utf8(name), parentId, ref pose, Flag(isHull)));
  public void RemovePiece(string name) => Check(Native.sortie_remove_piece(world, Utf8(name)));

  public void PlaceAirfield(string name, Airfield airfield) {
    Required(airfield, "airfield");
    using (lent) {
      Native.Airfield native = airfield.ToNative(lent);
      Check(Native.sortie_place_airfield(world, Utf8(name), ref native));
    }
  }
  public void RemoveAirfield(string name) => Check(Native.sortie_remove_airfield(world, Utf8(name)));
  public void PlaceZone(string name, Zone zone) {
    zone.Size = SizeOf<Zone>.Value;
    Check(Native.sortie_place_zone(world, Utf8(name), ref zone));
  }
  public void RemoveZone(string name) => Check(Native.sortie_remove_zone(world, Utf8(name)));
  public void SetDaylight(float daylight) => Check(Native.sortie_set_daylight(world, daylight));
  public void SetAir(Air air) {
    air.Size = SizeOf<Air>.Value;
    Check(Native.sortie_set_air(world, ref air));
  }
  public void ShiftOrigin(Vec3 origin) => Check(Native.sortie_shift_origin(world, ref origin));

  // ---- Ships

  public void Spawn(Ship ship) {
    Required(ship, "ship");
    using (lent) {
      Native.Ship native = ship.ToNative(lent);
      Check(Native.sortie_spawn(world, ref native));
    }
  }
  public void Remove(ulong id, bool destroyed) => Check(Native.sortie_remove(world, id, Flag(destroyed)));
  public void SetHealth(ulong id, float health) => Check(Native.sortie_set_health(world, id, health));
  public void SetAmmunition(ulong id, uint weapon, float share) =>
      Check(Native.sortie_set_ammunition(world, id, weapon, share));
  public void SetFuel(ulong id, float share) => Check(Native.sortie_set_fuel(world, id, share));
  public void SetDoctrine(ulong id, string doctrine) =>
      Check(Native.sortie_set_doctrine(world, id, Utf8(doctrine)));
  public void HandOver(ulong id, FlownBy flownBy) => Check(Native.sortie_hand_over(world, id, flownBy));
  public void SetTarget(ulong id, ulong targetId) => Check(Native.sortie_set_target(world, id, targetId));
  public void AttachShip(ulong id, ulong parentId, Pose pose = default(Pose)) =>
      Check(Native.sortie_attach_ship(world, id, parentId, ref pose));
  public void Teleport(ulong id) => Check(Native.sortie_teleport(world, id));
  public void SetGlow(ulong id, bool lights, bool burning) =>
      Check(Native.sortie_set_glow(world, id, Flag(lights), Flag(burning)));
  public void SetVisibility(ulong id, uint team, Visibility visibility) =>
      Check(Native.sortie_set_visibility(world, id, team, visibility));

  // Empty until a pilot has flown the ship.
  public byte[] SaveMemory(ulong id) {
    IntPtr bytes;
    UIntPtr count;
    Check(Native.sortie_save_memory(world, id, out bytes, out count));
    var memory = new byte[(int)count];
    Marshal.Copy(bytes, memory, 0, memory.Length);
    GC.KeepAlive(world);
    return memory;
  }
  public void RefreshMemories() => Check(Native.sortie_refresh_memories(world));
  public void LoadMemory(ulong id, byte[] memory) =>
      Check(Native.sortie_load_memory(world, id, memory, Count(memory)));

  // ---- Orders and squads

  public ulong GiveOrder(ulong id, Order order) => Give(GiveToShip, id, order);
  public ulong AppendOrder(ulong id, Order order) => Give(AppendToShip, id, order);
  public void CancelOrders(ulong id) => Check(Native.sortie_cancel_orders(world, id));
  public void SetSquad(Squad squad) {
    Required(squad, "squad");
    using (lent) {
      Native.Squad native = squad.ToNative(lent);
      Check(Native.sortie_set_squad(world, ref native));
    }
  }
  public ulong GiveSquadOrder(ulong squadId, Order order) =>
      Give(GiveToSquad, squadId, order);
  public ulong AppendSquadOrder(ulong squadId, Order order) =>
      Give(AppendToSquad, squadId, order);
  public void CancelSquadOrders(ulong squadId) => Check(Native.sortie_cancel_squad_orders(world, squadId));
  public void SetRelation(uint team, uint otherTeam, Relation relation) =>
      Check(Native.sortie_set_relation(world, team, otherTeam, relation));

  // ---- A tick

  public void SetState(ulong id, State state) {
    state.Size = SizeOf<State>.Value;
    Check(Native.sortie_set_state(world, id, ref state));
  }
  public void SetApplied(ulong id, Commands applied) {
    applied.Size = SizeOf<Commands>.Value;
    Check(Native.sortie_set_applied(world, id, ref applied));
  }
  public void ReportShot(ulong shooterId, Vec3 position, Vec3 velocity) =>
      Check(Native.sortie_report_shot(world, shooterId, ref position, ref velocity));
  public void ReportHit(ulong id, ulong shooterId = NoId) =>
      Check(Native.sortie_report_hit(world, id, shooterId));
  public void ReportContact(ulong id, ulong otherId = NoId) =>
      Check(Native.sortie_report_contact(world, id, otherId));
  public void SetCommandDelay(double delayS) => Check(Native.sortie_set_command_delay(world, delayS));

  // These three return Ok, TimedOut or Failed, so that a lost server need not stop a game.
  public Status Step(double timeS, uint deadlineMs = 0) => Ticked(Native.sortie_step(world, timeS, deadlineMs));
  public Status Post(double timeS) => Ticked(Native.sortie_post(world, timeS));
  public Status Poll(uint waitUs = 0) => Ticked(Native.sortie_poll(world, waitUs));

  public Commands CommandsFor(ulong id) {
    var commands = new Commands { Size = SizeOf<Commands>.Value };
    Check(Native.sortie_commands_for(world, id, ref commands));
    return commands;
  }
  public bool AimFor(ulong id, uint index, out Aim aim) {
    aim = new Aim { Size = SizeOf<Aim>.Value };
    return Check(Native.sortie_aim_for(world, id, index, ref aim));
  }
  public bool NextEvent(out Event news) {
    news = new Event { Size = SizeOf<Event>.Value };
    bool found = Check(Native.sortie_next_event(world, ref news));
    news.KeepTexts();
    return found;
  }
  public bool NextProblem(out Problem problem) {
    problem = new Problem { Size = SizeOf<Problem>.Value };
    bool found = Check(Native.sortie_next_problem(world, ref problem));
    problem.KeepTexts();
    return found;
  }
  public Connection Connection {
    get {
      var connection = new Connection { Size = SizeOf<Connection>.Value };
      Check(Native.sortie_connection(world, ref connection));
      connection.KeepTexts();
      return connection;
    }
  }

  public void Explain(ulong id, bool on = true) => Check(Native.sortie_explain(world, id, Flag(on)));
  public bool ExplanationFor(ulong id, out Explanation why) {
    why = new Explanation { Size = SizeOf<Explanation>.Value };
    bool found = Check(Native.sortie_explanation_for(world, id, ref why));
    why.KeepTexts();
    return found;
  }
  // Null until a reply has brought one.
  public string ExplanationJson(ulong id) {
    IntPtr json;
    return Check(Native.sortie_explanation_json(world, id, out json)) ? Native.Text(json) : null;
  }

  // ---- The crossing

  // False for Status.None.
  static bool Check(Status status) {
    if (status != Status.Ok && status != Status.None) throw new SortieException(status, LastError);
    return status == Status.Ok;
  }

  Status Ticked(Status status) {
    if (status != Status.TimedOut && status != Status.Failed) Check(status);
    ExceptionDispatchInfo thrown = callbacks.Thrown;
    callbacks.Thrown = null;
    thrown?.Throw();
    return status;
  }

  internal static T Required<T>(T value, string name) {
    if (value == null) throw new SortieException(Status.InvalidArgument, name + " is null");
    return value;
  }

  static byte Flag(bool value) => value ? (byte)1 : (byte)0;
  internal static UIntPtr Count(Array values) => (UIntPtr)(uint)(values?.Length ?? 0);

  // One buffer for each of a call's two strings, so that moving a piece makes no garbage.
  readonly byte[][] buffers = { new byte[256], new byte[256] };
  int turn;
  byte[] Utf8(string text) {
    text = text ?? "";
    turn ^= 1;
    int most = Encoding.UTF8.GetMaxByteCount(text.Length) + 1;
    if (buffers[turn].Length < most) buffers[turn] = new byte[most];
    buffers[turn][Encoding.UTF8.GetBytes(text, 0, text.Length, buffers[turn], 0)] = 0;
    return buffers[turn];
  }

  delegate Status Giver(Handle world, ulong id, ref Native.Order order, out ulong orderId);
  // Made once, so that giving an order makes no garbage.
  static readonly Giver GiveToShip = Native.sortie_give_order, AppendToShip = Native.sortie_append_order,
      GiveToSquad = Native.sortie_give_squad_order, AppendToSquad = Native.sortie_append_squad_order;

  ulong Give(Giver give, ulong id, Order order) {
    string missing = Required(order, "order").Missing();
    if (missing != null)
      throw new SortieException(Status.InvalidArgument, $"an order of kind {order.Kind} needs {missing}");
    using (lent) {
      Native.Order native = order.ToNative(lent);
      ulong orderId;
      Check(give(world, id, ref native, out orderId));
      return orderId;
    }
  }

  sealed class Callbacks {
    public Func<Ray, double> Cast;
    public Func<Tile, bool> Fill;
    public readonly Tile Tile = new Tile();
    public ExceptionDispatchInfo Thrown;
  }

  // Ahead-of-time compilers, such as Unity's IL2CPP, know this attribute by its name.
  sealed class MonoPInvokeCallbackAttribute : Attribute {
    public MonoPInvokeCallbackAttribute(Type type) {}
  }

  [MonoPInvokeCallback(typeof(Native.CastRay))]
  static double CastRay(IntPtr user, ref Ray ray) {
    var callbacks = (Callbacks)GCHandle.FromIntPtr(user).Target;
    try {
      return callbacks.Cast(ray);
    } catch (Exception error) {
      callbacks.Thrown = callbacks.Thrown ?? ExceptionDispatchInfo.Capture(error);
      return ray.Length;
    }
  }

  [MonoPInvokeCallback(typeof(Native.FillTile))]
  static bool FillTile(IntPtr user, ref Native.Tile tile) {
    var callbacks = (Callbacks)GCHandle.FromIntPtr(user).Target;
    try {
      callbacks.Tile.Read(ref tile);
      if (!callbacks.Fill(callbacks.Tile)) return false;
      Marshal.Copy(callbacks.Tile.Heights, 0, tile.Heights, (int)tile.Count);
      return true;
    } catch (Exception error) {
      callbacks.Thrown = callbacks.Thrown ?? ExceptionDispatchInfo.Capture(error);
      return false;
    }
  }
}

static class SizeOf<T> {
  public static readonly uint Value = (uint)Marshal.SizeOf(typeof(T));
}

sealed class Handle : SafeHandle {
  GCHandle user;

  public Handle(IntPtr world, GCHandle user) : base(IntPtr.Zero, true) {
    SetHandle(world);
    this.user = user;
  }

  public override bool IsInvalid => handle == IntPtr.Zero;

  protected override bool ReleaseHandle() {
    Native.sortie_close(handle);
    user.Free();
    return true;
  }
}

// Copies of the library's strings, which it frees before a caller may be done with them. A struct
// holds a ticket in place of each pointer: how many bytes had been written when its copy began.
sealed class Texts {
  // Apart, so that explanations on every tick do not push out the news.
  public static readonly Texts News = new Texts(), Reports = new Texts();

  const uint Capacity = 1 << 20;
  readonly byte[] ring = new byte[Capacity];
  uint written;

  public void Keep(ref IntPtr text) {
    int length = Math.Min(Native.Length(text), (int)Capacity / 2);
    if (length == 0) {
      text = IntPtr.Zero;
      return;
    }
    lock (ring) unchecked {
      if (written % Capacity + length >= Capacity) written += Capacity - written % Capacity;
      if (written == 0) ++written;
      int at = (int)(written % Capacity);
      Marshal.Copy(text, ring, at, length);
      ring[at + length] = 0;
      text = (IntPtr)(int)written;
      written += (uint)length + 1;
    }
  }

  public string Read(IntPtr text) {
    if (text == IntPtr.Zero) return "";
    lock (ring) unchecked {
      uint ticket = (uint)text.ToInt64();
      if (written - ticket > Capacity)
        throw new InvalidOperationException("this string is too old to read; read it when its struct comes");
      int at = (int)(ticket % Capacity);
      return Encoding.UTF8.GetString(ring, at, Array.IndexOf(ring, (byte)0, at) - at);
    }
  }
}

// Memory that the library may read during one call. Once disposed of, it serves for the next.
sealed class Lent : IDisposable {
  readonly List<GCHandle> pins = new List<GCHandle>();

  public IntPtr Pin(Array values) {
    if (values == null) return IntPtr.Zero;
    pins.Add(GCHandle.Alloc(values, GCHandleType.Pinned));
    return pins[pins.Count - 1].AddrOfPinnedObject();
  }

  public IntPtr Text(string text) => text == null ? IntPtr.Zero : Pin(Encoding.UTF8.GetBytes(text + "\0"));

  public IntPtr Each<From, To>(From[] values, Func<From, To> convert) {
    if (values == null) return IntPtr.Zero;
    int size = (int)SizeOf<To>.Value;
    IntPtr first = Pin(new long[values.Length * size / sizeof(long) + 1]);
    for (int i = 0; i < values.Length; ++i)
      Marshal.StructureToPtr(convert(World.Required(values[i], "an array's element")), first + i * size, false);
    return first;
  }

  public void Dispose() {
    foreach (GCHandle pin in pins) pin.Free();
    pins.Clear();
  }
}

static class Native {
  const string Library = "sortie";

  public static int Length(IntPtr utf8) {
    int length = 0;
    while (utf8 != IntPtr.Zero && Marshal.ReadByte(utf8, length) != 0) ++length;
    return length;
  }

  public static string Text(IntPtr utf8) {
    int length = Length(utf8);
    if (length == 0) return "";
    var bytes = new byte[length];
    Marshal.Copy(utf8, bytes, 0, length);
    return Encoding.UTF8.GetString(bytes);
  }

  [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
  public delegate double CastRay(IntPtr user, ref Ray ray);

  [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
  [return: MarshalAs(UnmanagedType.U1)]
  public delegate bool FillTile(IntPtr user, ref Tile tile);

  public struct Tile {
    internal uint Size;
    public float SpacingM;
    public ulong Id;
    public IntPtr Places, Heights;
    public UIntPtr Count;
  }

  public struct Options {
    public uint Size;
    public IntPtr Address, Token;
    [MarshalAs(UnmanagedType.U1)] public bool Tls;
    public IntPtr TlsCaPem, TlsServerName;
    public Axes Axes;
    public Direction Forward, Right, Up;
    public double UnitM;
    [MarshalAs(UnmanagedType.U1)] public bool HasGravity;
    public Vec3 Gravity;
    public ulong Seed;
    public float FallbackAfterS;
    public uint SilenceTimeoutMs, GiveUpAfterMs, WhiskersPerShip;
    public IntPtr CastRay, User;
    [MarshalAs(UnmanagedType.U1)] public bool LinkIsEncrypted;
    public IntPtr RecordDir;
    public double LatitudeDeg, LongitudeDeg;
    public IntPtr FillTile;
    public float TerrainSpacingM, TerrainHighestM;
    public uint TerrainMegabytes;
  }

  // BEGIN GENERATED: native_structs Runway Taxiway Parking Airfield Ship Order Squad
  public struct Runway {
    internal uint Size;
    public IntPtr Name;
    public Vec3 Start;
    public Vec3 End;
    public float WidthM;
    [MarshalAs(UnmanagedType.U1)] public bool RightHandCircuit;
    public IntPtr ReverseName;
  }

  public struct Taxiway {
    internal uint Size;
    public IntPtr Points;
    public UIntPtr PointsCount;
  }

  public struct Parking {
    internal uint Size;
    public Vec3 Position;
    public IntPtr Name;
  }

  public struct Airfield {
    internal uint Size;
    public uint Team;
    public IntPtr Runways;
    public UIntPtr RunwaysCount;
    public IntPtr Taxiways;
    public UIntPtr TaxiwaysCount;
    public IntPtr Parking;
    public UIntPtr ParkingCount;
  }

  public struct Ship {
    internal uint Size;
    public uint Team;
    public ulong Id;
    public IntPtr Vehicle;
    public IntPtr Doctrine;
    public IntPtr Name;
    public FlownBy FlownBy;
    public float HullScale;
  }

  public struct Order {
    internal uint Size;
    public OrderKind Kind;
    public ulong TargetId;
    public ulong LeaderId;
    public ulong ShipId;
    public ulong ControllerId;
    public Vec3 Position;
    public Vec3 Facing;
    public IntPtr Points;
    public UIntPtr PointsCount;
    public IntPtr Airfield;
    public IntPtr Runway;
    public IntPtr Parking;
    public Offset Offset;
    public float RadiusM;
    public float HeightM;
    public uint Laps;
    public uint PointsPassed;
    public Side Side;
    public Method Method;
    [MarshalAs(UnmanagedType.U1)] public bool HasPosition;
    [MarshalAs(UnmanagedType.U1)] public bool HasOffset;
    [MarshalAs(UnmanagedType.U1)] public bool FlyThrough;
    [MarshalAs(UnmanagedType.U1)] public bool HoldFire;
    [MarshalAs(UnmanagedType.U1)] public bool PressOn;
    [MarshalAs(UnmanagedType.U1)] public bool HasEngageWithinM;
    public float EngageWithinM;
    public float SpeedMps;
    public IntPtr NeverTriggerIds;
    public UIntPtr NeverTriggerIdsCount;
    public Vec3 Velocity;
    public ulong AimAtId;
    [MarshalAs(UnmanagedType.U1)] public bool HasAimAtId;
    public Vec3 Direction;
    public double ArriveAtS;
    public Offset Berth;
    public Offset Entry;
    public float YawDeg;
    public float PitchDeg;
    public float RollDeg;
    [MarshalAs(UnmanagedType.U1)] public bool HasArriveAtS;
    [MarshalAs(UnmanagedType.U1)] public bool Loops;
    [MarshalAs(UnmanagedType.U1)] public bool HasBerth;
    [MarshalAs(UnmanagedType.U1)] public bool HasEntry;
    public ulong FrameId;
    public IntPtr Piece;
    public IntPtr FramePiece;
    [MarshalAs(UnmanagedType.U1)] public bool HasShipId;
    [MarshalAs(UnmanagedType.U1)] public bool HasFrameId;
  }

  public struct Squad {
    internal uint Size;
    public Formation Formation;
    public ulong Id;
    public IntPtr MemberIds;
    public UIntPtr MemberIdsCount;
    public IntPtr Doctrine;
    public float SpacingM;
    [MarshalAs(UnmanagedType.U1)] public bool HoldFire;
  }
  // END GENERATED

  // BEGIN GENERATED: imports
  [DllImport(Library)] public static extern IntPtr sortie_last_error();
  [DllImport(Library)] public static extern IntPtr sortie_version();
  [DllImport(Library)] public static extern Status sortie_open(ref Options options, out IntPtr
      world);
  [DllImport(Library)] public static extern void sortie_close(IntPtr world);
  [DllImport(Library)] public static extern Status sortie_set_token(Handle world, byte[] token);
  [DllImport(Library)] public static extern Status sortie_define_vehicle(Handle world, byte[] name,
      byte[] sheet);
  [DllImport(Library)] public static extern Status sortie_define_doctrine(Handle world, byte[] name,
      byte[] sheet);
  [DllImport(Library)] public static extern Status sortie_add_box(Handle world, byte[] name, ref
      Pose pose, ref Vec3 size);
  [DllImport(Library)] public static extern Status sortie_add_sphere(Handle world, byte[] name, ref
      Vec3 position, double radius);
  [DllImport(Library)] public static extern Status sortie_add_capsule(Handle world, byte[] name, ref
      Pose pose, double radius, double height);
  [DllImport(Library)] public static extern Status sortie_add_mesh(Handle world, byte[] name,
      float[] vertices, UIntPtr verticesCount, int[] indices, UIntPtr indicesCount, ref Pose pose);
  [DllImport(Library)] public static extern Status sortie_add_height_field(Handle world, byte[]
      name, float[] heights, UIntPtr heightsCount, uint columns, double rowSpacing, double
      columnSpacing, ref Pose pose);
  [DllImport(Library)] public static extern Status sortie_add_terrain(Handle world, byte[] name,
      float[] heights, UIntPtr heightsCount, uint columns, double rowSpacing, double columnSpacing,
      Layout layout, double heightScale, ref Pose pose);
  [DllImport(Library)] public static extern Status sortie_add_convex_hull(Handle world, byte[] name,
      float[] points, UIntPtr pointsCount, ref Pose pose);
  [DllImport(Library)] public static extern Status sortie_define_mesh(Handle world, byte[] shape,
      float[] vertices, UIntPtr verticesCount, int[] indices, UIntPtr indicesCount);
  [DllImport(Library)] public static extern Status sortie_define_convex_hull(Handle world, byte[]
      shape, float[] points, UIntPtr pointsCount);
  [DllImport(Library)] public static extern Status sortie_add_instance(Handle world, byte[] name,
      byte[] shape, ref Pose pose, ref Vec3 scale);
  [DllImport(Library)] public static extern Status sortie_remove_shape(Handle world, byte[] shape);
  [DllImport(Library)] public static extern Status sortie_move_piece(Handle world, byte[] name, ref
      Pose pose);
  [DllImport(Library)] public static extern Status sortie_move_piece_at(Handle world, byte[] name,
      ref Pose pose, ref Vec3 velocity, ref Vec3 angularVelocity);
  [DllImport(Library)] public static extern Status sortie_remove_piece(Handle world, byte[] name);
  [DllImport(Library)] public static extern Status sortie_set_door(Handle world, byte[] name, byte
      isDoor);
  [DllImport(Library)] public static extern Status sortie_attach_piece(Handle world, byte[] name,
      ulong parentId, ref Pose pose, byte isHull);
  [DllImport(Library)] public static extern Status sortie_place_airfield(Handle world, byte[] name,
      ref Airfield airfield);
  [DllImport(Library)] public static extern Status sortie_remove_airfield(Handle world, byte[]
      name);
  [DllImport(Library)] public static extern Status sortie_place_zone(Handle world, byte[] name, ref
      Zone zone);
  [DllImport(Library)] public static extern Status sortie_remove_zone(Handle world, byte[] name);
  [DllImport(Library)] public static extern Status sortie_set_daylight(Handle world, float share);
  [DllImport(Library)] public static extern Status sortie_set_air(Handle world, ref Air air);
  [DllImport(Library)] public static extern Status sortie_shift_origin(Handle world, ref Vec3
      origin);
  [DllImport(Library)] public static extern Status sortie_spawn(Handle world, ref Ship ship);
  [DllImport(Library)] public static extern Status sortie_remove(Handle world, ulong id, byte
      destroyed);
  [DllImport(Library)] public static extern Status sortie_set_health(Handle world, ulong id, float
      health);
  [DllImport(Library)] public static extern Status sortie_set_ammunition(Handle world, ulong id,
      uint weapon, float share);
  [DllImport(Library)] public static extern Status sortie_set_fuel(Handle world, ulong id, float
      share);
  [DllImport(Library)] public static extern Status sortie_set_doctrine(Handle world, ulong id,
      byte[] doctrine);
  [DllImport(Library)] public static extern Status sortie_hand_over(Handle world, ulong id, FlownBy
      flownBy);
  [DllImport(Library)] public static extern Status sortie_set_target(Handle world, ulong id, ulong
      targetId);
  [DllImport(Library)] public static extern Status sortie_attach_ship(Handle world, ulong id, ulong
      parentId, ref Pose pose);
  [DllImport(Library)] public static extern Status sortie_teleport(Handle world, ulong id);
  [DllImport(Library)] public static extern Status sortie_set_glow(Handle world, ulong id, byte
      lights, byte burning);
  [DllImport(Library)] public static extern Status sortie_set_visibility(Handle world, ulong id,
      uint team, Visibility visibility);
  [DllImport(Library)] public static extern Status sortie_give_order(Handle world, ulong id, ref
      Order order, out ulong orderId);
  [DllImport(Library)] public static extern Status sortie_append_order(Handle world, ulong id, ref
      Order order, out ulong orderId);
  [DllImport(Library)] public static extern Status sortie_cancel_orders(Handle world, ulong id);
  [DllImport(Library)] public static extern Status sortie_set_squad(Handle world, ref Squad squad);
  [DllImport(Library)] public static extern Status sortie_give_squad_order(Handle world, ulong
      squadId, ref Order order, out ulong orderId);
  [DllImport(Library)] public static extern Status sortie_append_squad_order(Handle world, ulong
      squadId, ref Order order, out ulong orderId);
  [DllImport(Library)] public static extern Status sortie_cancel_squad_orders(Handle world, ulong
      squadId);
  [DllImport(Library)] public static extern Status sortie_set_relation(Handle world, uint team, uint
      otherTeam, Relation relation);
  [DllImport(Library)] public static extern Status sortie_set_state(Handle world, ulong id, ref
      State state);
  [DllImport(Library)] public static extern Status sortie_set_applied(Handle world, ulong id, ref
      Commands applied);
  [DllImport(Library)] public static extern Status sortie_report_shot(Handle world, ulong shooterId,
      ref Vec3 position, ref Vec3 velocity);
  [DllImport(Library)] public static extern Status sortie_report_hit(Handle world, ulong id, ulong
      shooterId);
  [DllImport(Library)] public static extern Status sortie_report_contact(Handle world, ulong id,
      ulong otherId);
  [DllImport(Library)] public static extern Status sortie_set_command_delay(Handle world, double
      delayS);
  [DllImport(Library)] public static extern Status sortie_step(Handle world, double timeS, uint
      deadlineMs);
  [DllImport(Library)] public static extern Status sortie_post(Handle world, double timeS);
  [DllImport(Library)] public static extern Status sortie_poll(Handle world, uint waitUs);
  [DllImport(Library)] public static extern Status sortie_commands_for(Handle world, ulong id, ref
      Commands commands);
  [DllImport(Library)] public static extern Status sortie_aim_for(Handle world, ulong id, uint
      index, ref Aim aim);
  [DllImport(Library)] public static extern Status sortie_next_event(Handle world, ref Event
      @event);
  [DllImport(Library)] public static extern Status sortie_next_problem(Handle world, ref Problem
      problem);
  [DllImport(Library)] public static extern Status sortie_connection(Handle world, ref Connection
      connection);
  [DllImport(Library)] public static extern Status sortie_save_memory(Handle world, ulong id, out
      IntPtr memory, out UIntPtr memoryCount);
  [DllImport(Library)] public static extern Status sortie_refresh_memories(Handle world);
  [DllImport(Library)] public static extern Status sortie_load_memory(Handle world, ulong id, byte[]
      memory, UIntPtr memoryCount);
  [DllImport(Library)] public static extern Status sortie_explain(Handle world, ulong id, byte on);
  [DllImport(Library)] public static extern Status sortie_explanation_for(Handle world, ulong id,
      ref Explanation explanation);
  [DllImport(Library)] public static extern Status sortie_explanation_json(Handle world, ulong id,
      out IntPtr json);
  // END GENERATED
}

}  // namespace Sortie
