using System;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Text.RegularExpressions;
using Earshot.Runtime;
using static Earshot.Runtime.Native;
using static Expect;

/// <summary>Calls every function of the bindings, and checks the results.</summary>
static class Program {
  public static readonly byte[] Door = Utf8.Bytes("Tür 門"), State = Utf8.Bytes("Kämpfe 戦");
  public static readonly Utf8String Category = new Utf8String("Gespräch 話");
  public static readonly EarshotVector Ear = new EarshotVector(-3, 1.6f, 1), Mouth = new EarshotVector(3, 1.5f, -1);

  /// <summary>The path of the exported files without their suffixes.</summary>
  public static string level;

  static void Main(string[] arguments) {
    level = arguments[0];
    new SameAsC(arguments[1]).Run();
    MatchesTheCommandLine(File.ReadAllLines(arguments[2]), File.ReadAllLines(arguments[3]).Skip(1).ToArray());
    SceneCalls.Run();
    WorldCalls.Run();
    WorldCalls.RoomsAreFound(arguments[4], File.ReadAllText(arguments[5]));
    foreach (MethodInfo function in typeof(Native).GetMethods(BindingFlags.Public | BindingFlags.Static)) {
      Console.WriteLine($"\ndeclared {function.Name}");
    }
  }

  public static EarshotWorld OpenWorld() {
    Ok(earshot_world_open_file(Utf8.Bytes(level + ".bake"), out EarshotWorld world, out message));
    Ok(earshot_world_load_design_file(world, Utf8.Bytes(level + ".design.json"), out message));
    return world;
  }

  static void MatchesTheCommandLine(string[] answers, string[] pairs) {
    True(answers.Length == pairs.Length && pairs.Length > 20, "the command line answered every pair");
    EarshotWorld world = OpenWorld();
    Ok(earshot_querier_open(world, out EarshotQuerier querier, out message));
    for (int index = 0; index < pairs.Length; ++index) {
      float[] at = pairs[index].Split(',').Select(Number).ToArray();
      var source = new EarshotSource { position = new EarshotVector(at[0], at[1], at[2]), category = Category.Pointer };
      var listener = new EarshotVector(at[3], at[4], at[5]);
      Ok(earshot_query(querier, listener, ref source, out EarshotResult result, out message));
      Equal(message.ToString(), "");
      string answer = answers[index];
      Contains(answer, $"\"{result.status.ToString().Substring("EARSHOT_STATUS_".Length).ToLowerInvariant()}\"");
      Near(result.acoustics.initial_db, Value(answer, "initial_db"), 0.001);
      Near(result.acoustics.direction.x, Value(answer, "direction"), 0.001);
      Near(result.mix.dry_db, Value(answer, "dry_db"), 0.001);
      Near(result.mix.wet_db, Value(answer, "wet_db"), 0.001);
      Near(result.mix.decay_s, Value(answer, "decay_s"), 0.001);
      Near(result.mix.echo_db, Value(answer, "echo_db"), 0.001);
    }
    earshot_querier_close(querier);
    earshot_world_close(world);
  }

  static float Number(string text) => float.Parse(text, CultureInfo.InvariantCulture);

  /// <summary>Returns the first number after a key in a line of JSON.</summary>
  static float Value(string json, string key) =>
      Number(Regex.Match(json, $@"""{key}"":\W*?(-?\d[^,}}]*)").Groups[1].Value);
}
