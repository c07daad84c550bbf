using System;
using System.Threading;
using UnityEngine;

/// <summary>Drives the components. The argument is the exported files' path without a suffix.</summary>
static class Program {
  static void Main(string[] arguments) {
    MainThread.id = Thread.CurrentThread.ManagedThreadId;
    Time.unscaledDeltaTime = 0.02f;
    Game.levelPath = arguments[0];
    AcousticsTests.Run();
    SoundTests.Run();
    Console.WriteLine("all passed");
  }
}
