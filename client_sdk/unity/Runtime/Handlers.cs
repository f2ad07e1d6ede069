using System;
using UnityEngine;

namespace Sortie {

static class Handlers {
  // A fault in one ship's script must not cost the other ships their step.
  public static void Call<T>(Action<T> handler, T argument, Component context) {
    try {
      handler?.Invoke(argument);
    } catch (Exception error) {
      Debug.LogException(error, context);
    }
  }
}

}  // namespace Sortie
