using Sortie;
using UnityEngine;

namespace SortieSamples {

public sealed class Round : MonoBehaviour {
  const float Damage = 0.08f;

  public SortiePilot shooter;
  public Vector3 velocity;
  public float rangeLeft;

  void FixedUpdate() {
    Vector3 step = velocity * Time.fixedDeltaTime;
    bool hasHit = Physics.Raycast(transform.position, step, out RaycastHit hit, step.magnitude,
                                  Physics.DefaultRaycastLayers, QueryTriggerInteraction.Ignore);
    if (hasHit) Hurt(hit.collider.GetComponentInParent<SortiePilot>());
    transform.position += step;
    rangeLeft -= step.magnitude;
    if (hasHit || rangeLeft <= 0) Destroy(gameObject);
  }

  void Hurt(SortiePilot victim) {
    if (victim == null || !victim.isActiveAndEnabled) return;
    victim.ReportHit(shooter);
    victim.health -= Damage;
    if (victim.health <= 0) Destroy(victim.gameObject);
  }
}

}  // namespace SortieSamples
