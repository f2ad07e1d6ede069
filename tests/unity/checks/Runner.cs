// usage: Sortie.Tests PACKAGE CLASS. Runs each public method of the class in a scene of its own.
using System;
using System.IO;
using System.Linq;
using System.Reflection;
using StandIns;
using UnityEngine;

static class Runner {
  public static string Package;

  static int Main(string[] args) {
    Package = args[0];
    UnityEditor.PackageManager.PackageInfo.installed = new UnityEditor.PackageManager.PackageInfo { resolvedPath = Package };
    Type type = Type.GetType(args[1], true);
    MethodInfo[] checks = type.GetMethods(BindingFlags.Public | BindingFlags.Instance | BindingFlags.DeclaredOnly);
    int failed = checks.Count(check => !Passes(type, check));
    Console.WriteLine($"{checks.Length - failed} passed, {failed} failed");
    return failed;
  }

  static bool Passes(Type type, MethodInfo check) {
    Application.persistentDataPath = Path.GetFullPath(check.Name + " données");
    Player.Console.Clear();
    Player.AssetReads = 0;
    try {
      check.Invoke(Activator.CreateInstance(type), null);
      if (Player.Console.Count == 0) return true;
      Console.WriteLine($"{check.Name}: expected nothing more in the console");
    } catch (TargetInvocationException error) {
      Console.WriteLine($"{check.Name}: {error.GetBaseException()}");
    } finally {
      Player.Stop();
    }
    foreach (string line in Player.Console.Take(5)) Console.WriteLine("  " + line);
    return false;
  }
}
