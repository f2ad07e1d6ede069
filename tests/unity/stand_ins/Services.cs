using System;
using System.Runtime.CompilerServices;
using StandIns;

[assembly: InternalsVisibleTo("Sortie.Tests")]

namespace UnityEngine {

public class Time {
  public static float fixedDeltaTime { get; set; } = 0.02f;
  public static double fixedTimeAsDouble { get; internal set; }
}

public enum RuntimePlatform { WindowsEditor = 7, LinuxEditor = 16 }

public class Application {
  public static bool isEditor { get; internal set; } = true;
  public static RuntimePlatform platform => RuntimePlatform.LinuxEditor;
  public static string dataPath { get; internal set; }
  public static string persistentDataPath { get; internal set; }
  public static void OpenURL(string url) => Player.Console.Add("opened " + url);
}

public class Debug {
  public static void Log(object message) => Player.Console.Add("log: " + message);
  public static void LogWarning(object message) => Player.Console.Add("warning: " + message);
  public static void LogWarning(object message, Object context) => LogWarning(message);
  public static void LogError(object message) => Player.Console.Add("error: " + message);
  public static void LogError(object message, Object context) => LogError(message);
  public static void LogException(Exception exception, Object context) => Player.Console.Add("exception: " + exception);
}

public sealed class AddComponentMenu : Attribute { public AddComponentMenu(string menuName) {} }
public sealed class DisallowMultipleComponent : Attribute {}
public sealed class RequireComponent : Attribute { public RequireComponent(Type requiredComponent) {} }
public class TooltipAttribute : Attribute { public TooltipAttribute(string tooltip) {} }
public sealed class MinAttribute : Attribute { public MinAttribute(float min) {} }
public sealed class RangeAttribute : Attribute { public RangeAttribute(float min, float max) {} }
public class DefaultExecutionOrder : Attribute {
  public DefaultExecutionOrder(int order) { this.order = order; }
  public int order { get; }
}

// Only their names count: these are UnityEngine's types that a library's could well clash with.
public sealed class Event {}
public struct Ray {}
public struct Pose {}
public struct Plane {}
public struct Resolution {}
public struct Touch {}
public struct Cache {}
public class Motion : Object {}
public class Joint : Component {}
public sealed class Light : Behaviour {}
public sealed class Grid : Behaviour {}
public sealed class Ping {}
public sealed class Compass {}
public static class Random {}
public enum Space {}
public enum EventType {}

}  // namespace UnityEngine

namespace UnityEngine.SceneManagement {

public struct Scene {}
public enum LoadSceneMode { Single, Additive }

public class SceneManager {
  public static event Events.UnityAction<Scene, LoadSceneMode> sceneLoaded;

  internal static bool HasListeners => sceneLoaded != null;
  internal static void Raise() => sceneLoaded?.Invoke(new Scene(), LoadSceneMode.Additive);
}

}  // namespace UnityEngine.SceneManagement

namespace UnityEngine.Events {
public delegate void UnityAction<T0, T1>(T0 arg0, T1 arg1);
}
