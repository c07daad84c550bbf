using System;
using Earshot.Runtime;

/// <summary>The assertions of the C# test programs. A failure throws, and so ends the program with an error.</summary>
static class Expect {
  public static void True(bool condition, string what) {
    if (!condition) throw new Exception($"Expected that {what}.");
  }

  public static void Equal<T>(T found, T wanted) => True(Equals(found, wanted), $"{found} is {wanted}");

  public static void Near(double found, double wanted, double tolerance) =>
      True(Math.Abs(found - wanted) <= tolerance, $"{found} is within {tolerance} of {wanted}");

  public static void Contains(string text, string part) => True(text.Contains(part), $"\"{text}\" contains \"{part}\"");

  /// <summary>Pass `out Expect.message` to the call, so that a failure shows its cause.</summary>
  public static void Ok(EarshotCode code) => True(code == EarshotCode.EARSHOT_OK, $"the call works: {code}, {message}");

  public static EarshotMessage message;

  /// <summary>Runs the action twice, because the first run also compiles it.</summary>
  public static void NoAllocation(Action action) {
    action();
    long before = GC.GetAllocatedBytesForCurrentThread();
    action();
    Equal(GC.GetAllocatedBytesForCurrentThread() - before, 0L);
  }
}
