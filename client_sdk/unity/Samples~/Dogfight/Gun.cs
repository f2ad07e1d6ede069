using Sortie;
using UnityEngine;

namespace SortieSamples {

// The pilot pulls the trigger, and the game does the rest.
[RequireComponent(typeof(SortiePilot))]
public sealed class Gun : MonoBehaviour {
  public float reloadSeconds = 0.15f;
  [Tooltip("From the ship's pivot to just beyond its nose, m.")]
  public float muzzleDistance = 4;

  SortiePilot pilot;
  double loadedAt;

  void Awake() => pilot = GetComponent<SortiePilot>();

  void FixedUpdate() {
    if (!pilot.IsFiring() || Time.fixedTimeAsDouble < loadedAt) return;
    loadedAt = Time.fixedTimeAsDouble + reloadSeconds;
    Vector3 muzzle = transform.position + muzzleDistance * transform.forward;
    GameObject tracer = Dogfight.Block("Round", muzzle, new Vector3(0.5f, 0.5f, 5), Color.yellow);
    tracer.transform.rotation = transform.rotation;
    tracer.GetComponent<Collider>().enabled = false;  // Or pilots would take it for a wall.
    Round round = tracer.AddComponent<Round>();
    round.shooter = pilot;
    round.velocity = pilot.craft.muzzleSpeed * transform.forward;
    round.rangeLeft = pilot.craft.gunRange;
    pilot.ReportShot(muzzle, round.velocity);
  }
}

}  // namespace SortieSamples
