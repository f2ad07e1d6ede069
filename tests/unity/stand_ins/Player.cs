using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEngine;

namespace StandIns {

// Unity's own part: it holds the scene, and calls the scripts in Unity's order.
static class Player {
  public static readonly List<Component> Components = new List<Component>();
  public static readonly List<UnityEngine.Object> Doomed = new List<UnityEngine.Object>();
  public static readonly List<string> Console = new List<string>();
  public static int AssetReads;

  public static MethodInfo Method(object script, string name) =>
      script.GetType().GetMethod(name, BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic);

  public static void Send(object script, string name, params object[] arguments) =>
      Method(script, name)?.Invoke(script, arguments);

  public static void StartScripts() {
    foreach (MonoBehaviour script in Scripts().Where(it => !it.hasStarted)) {
      script.hasStarted = true;
      Send(script, "Start");
    }
  }

  public static void FixedStep() {
    StartScripts();
    foreach (MonoBehaviour script in Scripts().Where(it => it.isActiveAndEnabled)) Send(script, "FixedUpdate");
    foreach (Rigidbody body in Components.OfType<Rigidbody>()) body.Simulate(Time.fixedDeltaTime);
    Time.fixedTimeAsDouble += Time.fixedDeltaTime;
    DestroyTheDoomed();
  }

  // Static fields stay, as they do in Unity when domain reloading is off.
  public static void Stop() {
    Doomed.AddRange(Components.Select(it => it.gameObject).Distinct());
    DestroyTheDoomed();
    Time.fixedTimeAsDouble = 0;
  }

  static MonoBehaviour[] Scripts() =>
      Components.OfType<MonoBehaviour>().Where(it => it.isActiveAndEnabled)
          .OrderBy(it => it.GetType().GetCustomAttribute<DefaultExecutionOrder>()?.order ?? 0).ToArray();

  static void DestroyTheDoomed() {
    foreach (UnityEngine.Object doomed in Doomed.Where(it => it != null)) {
      Component[] parts = doomed is GameObject whole
          ? Components.Where(it => it.transform.IsChildOf(whole.transform)).ToArray()
          : new[] { (Component)doomed };
      foreach (Behaviour script in parts.OfType<Behaviour>()) script.enabled = false;
      foreach (Component part in parts) {
        part.owner.components.Remove(part);
        Components.Remove(part);
        part.isDestroyed = true;
        part.owner.isDestroyed |= part is Transform;
      }
    }
    Doomed.Clear();
  }
}

}  // namespace StandIns
