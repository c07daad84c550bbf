using System;

namespace UnityEngine {
  public sealed class DisallowMultipleComponent : Attribute {}
  public sealed class HideInInspector : Attribute {}
  public sealed class PreferBinarySerialization : Attribute {}
  public sealed class SerializeField : Attribute {}
  public sealed class AddComponentMenu : Attribute { public AddComponentMenu(string menuName) {} }
  public sealed class DefaultExecutionOrder : Attribute { public DefaultExecutionOrder(int order) {} }
  public sealed class MinAttribute : Attribute { public MinAttribute(float min) {} }
  public sealed class RangeAttribute : Attribute { public RangeAttribute(float min, float max) {} }
  public sealed class TooltipAttribute : Attribute { public TooltipAttribute(string tooltip) {} }

  public sealed class RequireComponent : Attribute {
    internal readonly Type type;

    public RequireComponent(Type requiredComponent) {
      type = requiredComponent;
    }
  }
}
