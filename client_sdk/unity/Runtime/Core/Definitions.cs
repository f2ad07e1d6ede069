using System;
using System.Collections.Generic;

namespace Sortie {

// Defines each different sheet once, since ships of one type share what their pilots learn.
sealed class Definitions {
  // A name holds 256 bytes.
  const int MostLabelCharacters = 60;

  readonly Action<string, string> define;
  readonly Dictionary<string, string> namesByText = new Dictionary<string, string>();

  public Definitions(Action<string, string> define) { this.define = define; }

  public string NameOf(string label, string text) {
    if (namesByText.TryGetValue(text, out string name)) return name;
    name = $"{label.Substring(0, Math.Min(label.Length, MostLabelCharacters))} #{namesByText.Count + 1}";
    define(name, text);
    namesByText.Add(text, name);
    return name;
  }
}

}  // namespace Sortie
