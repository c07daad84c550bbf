using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text;
using System.Text.RegularExpressions;

/// <summary>
/// Writes a C program that prints every declaration in the headers, with the compiler's sizes, offsets and values. A
/// declaration of an unknown form is an error, so that nothing can be left out unnoticed.
/// </summary>
sealed class HeaderDescriber {
  readonly string[] headers;
  readonly string text;
  readonly HashSet<string> opaque;
  readonly StringBuilder body = new StringBuilder();

  public HeaderDescriber(string[] headers) {
    this.headers = headers;
    text = Regex.Replace(string.Concat(headers.Select(File.ReadAllText)), @"/\*.*?\*/|//[^\n]*", "",
                         RegexOptions.Singleline);
    opaque = new HashSet<string>(Matches(text, @"typedef struct (\w+) \1;").Select(match => match.Groups[1].Value));
  }

  public string Program() {
    foreach (Match constant in Matches(text, @"#\s*define (?!EARSHOT_API\b)(\w+)[ \t]+\S")) {
      Value(constant.Groups[1].Value);
    }
    string code = Regex.Replace(text, @"#ifdef __cplusplus.*?#endif|#[^\n]*", "", RegexOptions.Singleline);
    foreach (Match statement in Matches(Regex.Replace(code, @"\s+", " "), @"([^;{]|\{[^}]*\})+")) {
      if (statement.Value.Trim() != "") Declaration(statement.Value.Trim());
    }
    return string.Concat(headers.Select(header => $"#include \"{Path.GetFileName(header)}\"\n")) +
           $"#include <stdio.h>\nint main(void) {{\n{body}}}\n";
  }

  static IEnumerable<Match> Matches(string input, string pattern) => Regex.Matches(input, pattern).Cast<Match>();

  static bool Parse(string input, string pattern, out string[] parts) {
    Match match = Regex.Match(input, $"^{pattern}$");
    parts = match.Groups.Cast<Group>().Skip(1).Select(group => group.Value.Trim()).ToArray();
    return match.Success;
  }

  static IEnumerable<string> Split(string list, char separator) =>
      list.Split(separator).Select(item => item.Trim()).Where(item => item != "");

  void Print(string format, params string[] values) =>
      body.Append($"  printf({string.Join(", ", values.Prepend($"\"{format}\\n\""))});\n");

  void Value(string name) => Print($"value {name} = %lld", $"(long long){name}");

  void Declaration(string statement) {
    string[] parts;
    if (Parse(statement, @"typedef struct (\w+) \1", out parts)) {
      Print($"opaque {parts[0]}");
    } else if (Parse(statement, @"typedef uint64_t (\w+)", out parts)) {
      Print($"handle {parts[0]}");
    } else if (Parse(statement, @"typedef enum (\w+) \{(.*)\} \1", out parts)) {
      Print($"enum {parts[0]}: %zu bytes", $"sizeof({parts[0]})");
      foreach (string name in Split(parts[1], ',').Select(item => Split(item, '=').First())) {
        Print($"value {parts[0]}.{name} = %lld", $"(long long){name}");
      }
    } else if (Parse(statement, @"typedef struct (\w+) \{(.*)\} \1", out parts)) {
      Print($"struct {parts[0]}: %zu bytes, aligned to %zu", $"sizeof({parts[0]})", $"_Alignof({parts[0]})");
      foreach (string members in Split(parts[1], ';')) Members(parts[0], members);
    } else if (Parse(statement, @"EARSHOT_API (.*?)(\w+)\((.*)\)", out parts)) {
      Print($"function {TypeName(parts[0])} {parts[1]}({Parameters(parts[2], TypeName)})");
    } else {
      throw new Exception($"The test does not know this form of declaration: {statement}");
    }
  }

  void Members(string owner, string declaration) {
    string[] parts;
    if (Parse(declaration, @"(.*)\(\*(\w+)\)\((.*)\)", out parts)) {
      Member(owner, parts[1], "void*");
      Print($"callback {TypeName(parts[0])} {owner}.{parts[1]}({Parameters(parts[2], UntypedName)})");
    } else if (Parse(declaration, @"(.*?)(\w+)(\[.*\])", out parts)) {
      // C# holds an array of structs as an array of numbers, so only its size can be compared.
      Member(owner, parts[1], parts[0].StartsWith("Earshot") ? "structs" : TypeName(parts[0]) + "[]");
    } else if (Parse(declaration, @"(.*?)(\w+(?:, \w+)*)", out parts)) {
      foreach (string name in Split(parts[1], ',')) Member(owner, name, UntypedName(parts[0]));
    } else {
      throw new Exception($"The test does not know this form of member: {declaration}");
    }
  }

  void Member(string owner, string name, string type) =>
      Print($"member {owner}.{name}: {type} at %zu, %zu bytes", $"offsetof({owner}, {name})",
            $"sizeof((({owner}*)0)->{name})");

  static string Parameters(string list, Func<string, string> nameOf) =>
      string.Join(", ", Split(list, ',').Where(item => item != "void").Select(parameter => {
        Parse(parameter, @"(.*?)(\w+)", out string[] parts);
        return $"{nameOf(parts[0])} {parts[1]}";
      }));

  /// <summary>Members and callbacks hold every pointer as an IntPtr.</summary>
  string UntypedName(string type) => TypeName(type).EndsWith("*") ? "void*" : TypeName(type);

  string TypeName(string type) {
    string name = Regex.Replace(type, @"\bconst\b| ", "").Replace("int32_t", "int");
    string target = name.TrimEnd('*');
    return opaque.Contains(target) ? name.Remove(name.Length - 1) : name;
  }
}
