using System;
using System.Collections.Generic;
using UnityEngine;

namespace Sortie {

// Makes its GameObject a ship, which a pilot or the game flies. The ship is spawned at the next
// step or when a script first needs it, so set its fields before that. Disabling it removes it.
[AddComponentMenu("Sortie/Sortie Pilot")]
[DefaultExecutionOrder(-99)]  // So that the game's own Awake and OnEnable can give orders.
[DisallowMultipleComponent]
public sealed class SortiePilot : MonoBehaviour {
  [Tooltip("Default: the first that was enabled.")]
  public SortieWorld world;
  [Tooltip("Different teams are enemies, but 0 is neutral.")]
  [Min(0)] public int team = 1;
  [Tooltip("Host is for the player's ship, and for anything else that the game moves.")]
  public FlownBy flownBy = FlownBy.Sortie;
  [Tooltip("Attacks enemies unless a script has given it an order. Leave it off in a squad.")]
  public bool engage;
  [Tooltip("Flies the Rigidbody by the figures in Craft. Otherwise your script applies Commands.")]
  public bool applyControls = true;
  public Craft craft = new Craft();
  [Tooltip("A data sheet. Default: one made from Craft and the colliders.")]
  public TextAsset sheet;
  [Tooltip("easy, medium, hard or ace.")]
  public string skill = "hard";
  [Tooltip("A doctrine's sheet, in place of Skill.")]
  public TextAsset doctrine;
  [Tooltip("A ship that goes with none left counts as destroyed.")]
  [Range(0, 1)] public float health = 1;
  [Tooltip("1 to 999, for a ship that is in saved games. 0 picks one.")]
  public int fixedId;

  // These two go with every state. Bit i says that weapon i could fire now.
  [NonSerialized] public uint weaponsReady = uint.MaxValue;
  [NonSerialized] public bool onGround;

  public event Action<SortieEvent> OrderEnded;
  // Launch one missile, rocket, bomb or countermeasure.
  public event Action<SortieEvent> Launched;

  internal static readonly List<SortiePilot> Enabled = new List<SortiePilot>();

  // Unity would otherwise keep these through a reload of scripts, which the world does not outlive.
  [NonSerialized] SortieWorld joined;
  [NonSerialized] ulong id;
  [NonSerialized] FlownBy sentFlownBy;
  [NonSerialized] float sentHealth;
  [NonSerialized] bool hasHadOrders;
  ShipBody body;

  // This step's. All are zero while the game flies the ship.
  public Commands Commands { get; private set; }
  public bool IsFiring(int weapon = 0) => (Commands.Fire >> weapon & 1) != 0;

  public ulong Id {
    get {
      Join();
      return id;
    }
  }

  // For the calls that take Id and have no method here, such as SetAmmunition and AimFor.
  public World World => Join();

  // Each returns the number that comes back in OrderEnded.
  public ulong GiveOrder(Order order) => JoinForOrders().GiveOrder(id, order);
  public ulong AppendOrder(Order order) => JoinForOrders().AppendOrder(id, order);
  public ulong GoTo(Vector3 position) => GiveOrder(new Order(OrderKind.GoTo) { Position = position.ToVec3() });
  public ulong Attack(SortiePilot target) => GiveOrder(new Order(OrderKind.Attack) { TargetId = IdOf(target) });
  public ulong Follow(SortiePilot leader) => GiveOrder(new Order(OrderKind.Follow) { LeaderId = IdOf(leader) });
  public ulong Engage() => GiveOrder(new Order(OrderKind.Engage));
  public void CancelOrders() => JoinForOrders().CancelOrders(id);

  public void ReportShot(Vector3 position, Vector3 velocity) =>
      Join().ReportShot(id, position.ToVec3(), velocity.ToVec3());
  // The shooter may be null, or have gone.
  public void ReportHit(SortiePilot shooter) => Join().ReportHit(id, IdIfHere(shooter));

  // Call it when the game puts the ship somewhere else.
  public void Teleport() {
    Join().Teleport(id);
    body.Jump();
  }

  public byte[] SaveMemory() => Join().SaveMemory(id);
  // Call it after giving the ship's orders again.
  public void LoadMemory(byte[] memory) => Join().LoadMemory(id, memory);

  void OnEnable() => Enabled.Add(this);

  void Start() {
    if (Home == null) Debug.LogWarning($"\"{name}\" has no pilot until there is a Sortie World in the scene", this);
  }

  void OnDisable() {
    Enabled.Remove(this);
    if (joined == null) return;
    joined.World.Remove(id, health <= 0);
    joined.Roster.Remove(id);
    NoteClosed(joined);
  }

  void OnCollisionEnter(Collision collision) {
    if (joined != null)
      joined.World.ReportContact(id, IdIfHere(collision.collider.GetComponentInParent<SortiePilot>()));
  }

  internal void SendState(SortieWorld to, double timeS) {
    if (Home != to) return;
    try {
      World link = Join();
      if (engage && !hasHadOrders && flownBy == FlownBy.Sortie) Engage();
      State state = body.Read(timeS);
      state.WeaponsReady = weaponsReady;
      state.OnGround = onGround;
      link.SetState(id, state);
    } catch (SortieException error) {
      Debug.LogError($"Sortie: \"{name}\" cannot fly: {error.Message}", this);
      enabled = false;
    }
  }

  internal void TakeCommands(SortieWorld from) {
    if (joined != from) return;
    Commands = from.World.CommandsFor(id);
    if (applyControls && flownBy == FlownBy.Sortie) body.Fly(craft, Commands);
  }

  internal void Hear(SortieEvent news) {
    if (news.Kind == EventKind.OrderOutcome) Handlers.Call(OrderEnded, news, this);
    if (news.Kind == EventKind.Launch) Handlers.Call(Launched, news, this);
  }

  internal void NoteShift(SortieWorld shifted) {
    if (joined == shifted) body.Jump();
  }

  internal void NoteClosed(SortieWorld closed) {
    if (joined != closed) return;
    joined = null;
    Commands = default(Commands);
  }

  SortieWorld Home => joined != null ? joined : world != null ? world : SortieWorld.Main;

  static ulong IdOf(SortiePilot ship) =>
      ship != null ? ship.Id : throw new SortieException(Status.InvalidArgument, "the other ship is null, or has been destroyed");

  ulong IdIfHere(SortiePilot ship) => ship != null && ship.joined == joined ? ship.id : Sortie.World.NoId;

  World JoinForOrders() {
    World link = Join();
    hasHadOrders = true;
    return link;
  }

  // Spawns the ship if need be, and sends the fields that may change in flight.
  World Join() {
    if (joined == null) Spawn();
    World link = joined.World;
    if (flownBy != sentFlownBy) {
      link.HandOver(id, sentFlownBy = flownBy);
      hasHadOrders = false;  // A takeover cancels them.
    }
    if (!health.Equals(sentHealth)) link.SetHealth(id, Mathf.Clamp01(sentHealth = health));
    return link;
  }

  void Spawn() {
    SortieWorld home = Home;
    if (home == null) throw new InvalidOperationException($"\"{name}\" needs a Sortie World in the scene");
    if (!Enabled.Contains(this)) throw new InvalidOperationException($"the Sortie Pilot of \"{name}\" is not enabled");
    World link = home.World;
    body = new ShipBody(transform);
    string fault = Fault();
    if (fault != null) throw new SortieException(Status.InvalidArgument, fault);
    var ship = new Ship {
      Name = name, Team = (uint)team, FlownBy = flownBy,
      Vehicle = sheet != null ? home.Vehicles.NameOf(sheet.name, sheet.text)
                              : home.Vehicles.NameOf("craft", craft.Sheet(body.Hull.Size)),
      Doctrine = doctrine != null ? home.Doctrines.NameOf(doctrine.name, doctrine.text) : skill,
    };
    ship.Id = id = home.Roster.Add(this, fixedId);
    link.Spawn(ship);
    joined = home;
    sentFlownBy = flownBy;
    sentHealth = 1;
    hasHadOrders = false;
  }

  string Fault() {
    if (team < 0) return $"its Team is {team}; give 0 or more";
    if (sheet == null && body.Hull.IsEmpty) return "it has no hull; give it a collider that is not a trigger, or a Sheet";
    if (applyControls && flownBy == FlownBy.Sortie && !body.HasRigidbody)
      return "Apply Controls needs a Rigidbody on the same GameObject; add one, or apply Commands yourself";
    return null;
  }
}

}  // namespace Sortie
