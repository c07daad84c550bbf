using System;

/// <summary>
/// Both halves of this program describe the C API in the same lines of text, which the test compares. With headers as
/// arguments, it prints a C program that describes them. Without arguments, it describes the C# bindings.
/// </summary>
static class Program {
  static void Main(string[] headers) {
    if (headers.Length > 0) Console.Write(new HeaderDescriber(headers).Program());
    else BindingsDescriber.Print();
  }
}
