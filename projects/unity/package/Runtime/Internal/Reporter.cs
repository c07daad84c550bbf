using System.Collections.Generic;
using UnityEngine;

namespace Earshot.Runtime {
  /// <summary>Writes one component's errors and warnings to the console, each only once.</summary>
  sealed class Reporter {
    readonly HashSet<string> reported = new HashSet<string>();
    readonly Object component;

    public Reporter(Object component) {
      this.component = component;
    }

    /// <summary>Reports the library's error or warning, if there is one, and returns whether the call worked.</summary>
    public bool Check(EarshotCode code, ref EarshotMessage message, string subject = null) {
      if (code == EarshotCode.EARSHOT_OK && message.IsEmpty) return true;
      string text = subject == null ? message.ToString() : $"{subject}: {message}";
      if (code == EarshotCode.EARSHOT_OK) Warn(text);
      else Error(text);
      return code == EarshotCode.EARSHOT_OK;
    }

    public void Error(string text) {
      if (reported.Add(text)) Debug.LogError(WithName(text), component);
    }

    public void Warn(string text) {
      if (reported.Add(text)) Debug.LogWarning(WithName(text), component);
    }

    string WithName(string text) => component == null ? $"Earshot: {text}" : $"Earshot, on {component.name}: {text}";
  }
}
