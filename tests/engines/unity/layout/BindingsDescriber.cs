using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;
using Earshot.Runtime;

/// <summary>Prints every declaration in the bindings, with Mono's sizes, offsets and values.</summary>
static class BindingsDescriber {
  const BindingFlags Members = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;

  static readonly Dictionary<Type, string> CNames = new Dictionary<Type, string> {
    [typeof(void)] = "void", [typeof(byte)] = "char", [typeof(int)] = "int", [typeof(uint)] = "uint",
    [typeof(long)] = "int64_t", [typeof(ulong)] = "uint64_t", [typeof(float)] = "float", [typeof(double)] = "double",
    [typeof(IntPtr)] = "void*", [typeof(UIntPtr)] = "size_t"
  };

  /// <summary>A byte array stands for these `const void*` parameters, whose memory the library does not keep.</summary>
  static readonly string[] ByteParameters = { "bytes", "render_data" };

  public static void Print() {
    foreach (FieldInfo constant in typeof(Native).GetFields()) {
      Console.WriteLine($"value {constant.Name} = {constant.GetRawConstantValue()}");
    }
    foreach (MethodInfo function in typeof(Native).GetMethods(BindingFlags.Public | BindingFlags.Static)) {
      PrintFunction(function);
    }
    foreach (Type type in typeof(Native).Assembly.GetExportedTypes().Where(type => type.IsValueType)) {
      // The compiler makes a nested struct for each fixed array.
      if (type.IsNested) continue;
      if (type.IsEnum) PrintEnum(type);
      else PrintStruct(type);
    }
  }

  static void PrintFunction(MethodInfo function) {
    // This overload only adds a way to pass NULL.
    if (function.Name == "earshot_set_allocator" && function.GetParameters()[0].ParameterType == typeof(IntPtr)) return;
    if (function.GetCustomAttribute<DllImportAttribute>().CallingConvention != CallingConvention.Cdecl) return;
    Console.WriteLine($"function {Signature(function, function.Name)}");
  }

  static void PrintEnum(Type type) {
    Type number = Enum.GetUnderlyingType(type);
    Console.WriteLine(number == typeof(ulong) ? $"handle {type.Name}" : $"enum {type.Name}: {SizeOf(type)} bytes");
    foreach (FieldInfo value in type.GetFields(BindingFlags.Public | BindingFlags.Static)) {
      Console.WriteLine($"value {type.Name}.{value.Name} = {value.GetRawConstantValue()}");
    }
  }

  static void PrintStruct(Type type) {
    // Pinning throws unless the struct is blittable.
    GCHandle.Alloc(Activator.CreateInstance(type), GCHandleType.Pinned).Free();
    FieldInfo[] fields = type.GetFields(Members);
    if (fields.Length == 1 && fields[0].Name == "pointer" && fields[0].FieldType == typeof(IntPtr)) {
      Console.WriteLine($"opaque {type.Name}");
      return;
    }
    Console.WriteLine($"struct {type.Name}: {SizeOf(type)} bytes, aligned to {AlignmentOf(type)}");
    foreach (FieldInfo field in fields) {
      Console.WriteLine($"member {type.Name}.{field.Name}: {KindOf(field)} at {Marshal.OffsetOf(type, field.Name)}, " +
                        $"{SizeOf(field.FieldType)} bytes");
    }
    foreach (Type callback in type.GetNestedTypes().Where(nested => nested.IsSubclassOf(typeof(Delegate)))) {
      var convention = callback.GetCustomAttribute<UnmanagedFunctionPointerAttribute>().CallingConvention;
      if (convention != CallingConvention.Cdecl) continue;
      string member = Regex.Replace(callback.Name.Replace("Callback", ""), "(?<=.)[A-Z]", "_$0").ToLowerInvariant();
      Console.WriteLine($"callback {Signature(callback.GetMethod("Invoke"), $"{type.Name}.{member}")}");
    }
    MethodInfo create = type.GetMethod("Create");
    if (fields[0].Name == "size" && !Equals(fields[0].GetValue(create.Invoke(null, null)), (uint)SizeOf(type))) {
      throw new Exception($"{type.Name}.Create() does not set the struct's size.");
    }
  }

  /// <summary>The only private members are the arrays of numbers that stand for arrays of structs.</summary>
  static string KindOf(FieldInfo field) {
    if (!field.IsPublic) return "structs";
    var array = field.GetCustomAttribute<FixedBufferAttribute>();
    return array == null ? NameOf(field.FieldType) : NameOf(array.ElementType) + "[]";
  }

  static string Signature(MethodInfo method, string name) {
    IEnumerable<string> parameters = method.GetParameters().Select(parameter => {
      bool isMemory = parameter.ParameterType == typeof(byte[]) && ByteParameters.Contains(parameter.Name);
      return $"{(isMemory ? "void*" : NameOf(parameter.ParameterType))} {parameter.Name}";
    });
    return $"{NameOf(method.ReturnType)} {name}({string.Join(", ", parameters)})";
  }

  static string NameOf(Type type) {
    if (type.HasElementType) return NameOf(type.GetElementType()) + "*";
    return CNames.TryGetValue(type, out string name) ? name : type.Name;
  }

  static int SizeOf(Type type) => Marshal.SizeOf(type.IsEnum ? Enum.GetUnderlyingType(type) : type);

  static int AlignmentOf(Type type) =>
      type.IsPrimitive ? SizeOf(type) : type.GetFields(Members).Max(field => AlignmentOf(field.FieldType));
}
