using System;
using System.Collections.Generic;
using System.Linq;
using StandIns;

namespace UnityEngine {

public enum FindObjectsInactive { Exclude, Include }
public enum FindObjectsSortMode { None, InstanceID }
public enum PrimitiveType { Cube = 3 }

public class Object {
  internal bool isDestroyed;
  string ownName = "";

  public string name {
    get { return Alive().Owner.ownName; }
    set { Alive().Owner.ownName = value; }
  }
  internal virtual Object Owner => this;
  internal Object Alive() => isDestroyed ? throw new MissingReferenceException() : this;

  public static void Destroy(Object obj) => Player.Doomed.Add(obj);
  public static T[] FindObjectsByType<T>(FindObjectsInactive findObjectsInactive, FindObjectsSortMode sortMode)
      where T : Object =>
      Player.Components.Where(it => findObjectsInactive == FindObjectsInactive.Include || it.gameObject.activeInHierarchy)
          .OfType<T>().ToArray();

  // As in Unity, one that has been destroyed equals null.
  public static bool operator ==(Object x, Object y) =>
      (object)x == null ? (object)y == null || y.isDestroyed : (object)y == null ? x.isDestroyed : ReferenceEquals(x, y);
  public static bool operator !=(Object x, Object y) => !(x == y);
  public override bool Equals(object other) => this == other as Object;
  public override int GetHashCode() => base.GetHashCode();
}

public class MissingReferenceException : SystemException {}

public sealed class GameObject : Object {
  internal readonly List<Component> components = new List<Component>();
  bool isActive = true;

  public GameObject(string name) {
    this.name = name;
    transform = AddComponent<Transform>();
  }

  public Transform transform { get; }
  public int layer { get; set; }
  public bool activeInHierarchy => isActive && (transform.parent == null || transform.parent.gameObject.activeInHierarchy);

  public static GameObject CreatePrimitive(PrimitiveType type) {
    var cube = new GameObject(type.ToString());
    cube.AddComponent<BoxCollider>();
    cube.AddComponent<Renderer>();
    return cube;
  }

  public void SetActive(bool value) {
    isActive = value;
    foreach (Behaviour script in Player.Components.OfType<Behaviour>().ToArray()) script.Notify();
  }

  public T AddComponent<T>() where T : Component {
    T component = Activator.CreateInstance<T>();
    component.owner = this;
    components.Add(component);
    Player.Components.Add(component);
    Player.Send(component, "Awake");
    (component as Behaviour)?.Notify();
    return component;
  }

  public T GetComponent<T>() {
    foreach (Component component in components) {
      if (component is T) return (T)(object)component;
    }
    return default(T);
  }
}

public class Component : Object {
  internal GameObject owner;
  internal override Object Owner => owner;

  public GameObject gameObject => ((Component)Alive()).owner;
  public Transform transform => gameObject.transform;
  public T GetComponent<T>() => gameObject.GetComponent<T>();
  public T GetComponentInParent<T>() =>
      GetComponent<T>() != null || transform.parent == null ? GetComponent<T>() : transform.parent.GetComponentInParent<T>();
  public T[] GetComponentsInChildren<T>() =>
      Player.Components.Where(it => it.gameObject.activeInHierarchy && it.transform.IsChildOf(transform)).OfType<T>().ToArray();
}

public class Behaviour : Component {
  internal bool hasStarted;
  bool isEnabled = true;

  public bool enabled {
    get { return isEnabled; }
    set { isEnabled = value; Notify(); }
  }
  public bool isActiveAndEnabled { get; private set; }

  internal void Notify() {
    if (isActiveAndEnabled == (isEnabled && owner.activeInHierarchy)) return;
    isActiveAndEnabled = !isActiveAndEnabled;
    Player.Send(this, isActiveAndEnabled ? "OnEnable" : "OnDisable");
  }
}

public class MonoBehaviour : Behaviour {}

public class Transform : Component {
  public Transform parent { get; private set; }
  public Vector3 localPosition { get; set; }
  public Quaternion localRotation { get; set; } = Quaternion.identity;
  public Vector3 localScale { get; set; } = Vector3.one;
  public Vector3 lossyScale => parent == null ? localScale : Vector3.Scale(parent.lossyScale, localScale);
  public Vector3 forward => rotation * Vector3.forward;

  // Here only a root can be set.
  public Vector3 position {
    get { return parent == null ? localPosition : parent.position + parent.rotation * Vector3.Scale(parent.lossyScale, localPosition); }
    set { Root.localPosition = value; }
  }
  public Quaternion rotation {
    get { return parent == null ? localRotation : parent.rotation * localRotation; }
    set { Root.localRotation = value; }
  }
  Transform Root => parent == null ? this : throw new NotSupportedException();

  public void SetParent(Transform parent, bool worldPositionStays) =>
      this.parent = worldPositionStays ? throw new NotSupportedException() : parent;
  public bool IsChildOf(Transform parent) => this == parent || (this.parent != null && this.parent.IsChildOf(parent));
  public void SetPositionAndRotation(Vector3 position, Quaternion rotation) {
    this.position = position;
    this.rotation = rotation;
  }
}

}  // namespace UnityEngine
