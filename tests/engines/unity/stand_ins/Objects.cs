// These stand-ins have the signatures of the few parts of Unity that the package uses, and just enough behaviour to
// drive it. Like Unity's, their properties throw off the main thread and after the object is destroyed.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Threading;

namespace UnityEngine {
  public class Object {
    string objectName = "";
    internal bool destroyed;

    public string name {
      get { return Guarded(objectName); }
      set { objectName = value; }
    }

    public static bool operator ==(Object a, Object b) => ReferenceEquals(Living(a), Living(b));
    public static bool operator !=(Object a, Object b) => !(a == b);
    public override bool Equals(object other) => this == other as Object;
    public override int GetHashCode() => 0;

    public static void Destroy(Object target) {
      if (target is GameObject) {
        ((GameObject)target).SetActive(false);
        foreach (Component component in ((GameObject)target).components) component.destroyed = true;
      }
      target.destroyed = true;
    }

    internal T Guarded<T>(T value) {
      if (destroyed) throw new InvalidOperationException("A destroyed object was used.");
      return MainThread.Guarded(value);
    }

    static Object Living(Object target) => target?.destroyed == false ? target : null;
  }

  public static class MainThread {
    public static int id;

    internal static T Guarded<T>(T value) {
      if (Thread.CurrentThread.ManagedThreadId != id) throw new Exception("This is not the main thread.");
      return value;
    }
  }

  public class ScriptableObject : Object {
    public static T CreateInstance<T>() where T : ScriptableObject => Activator.CreateInstance<T>();
  }

  public sealed class GameObject : Object {
    internal readonly List<Component> components = new List<Component>();

    /// <summary>Unlike Unity's, the object starts inactive, so that a test can set it up first.</summary>
    public GameObject(string name) {
      this.name = name;
      transform = AddComponent<Transform>();
    }

    public Transform transform { get; }
    public bool activeInHierarchy { get; private set; }

    public T AddComponent<T>() where T : Component => (T)Add(typeof(T));

    public void SetActive(bool active) {
      activeInHierarchy = active;
      foreach (MonoBehaviour behaviour in components.OfType<MonoBehaviour>()) behaviour.FollowActivity();
    }

    Component Add(Type type) {
      var required = type.GetCustomAttribute<RequireComponent>();
      if (required != null) Add(required.type);
      var component = (Component)Activator.CreateInstance(type);
      component.gameObject = this;
      component.name = name;
      components.Add(component);
      return component;
    }
  }

  public class Component : Object {
    public GameObject gameObject { get; internal set; }
    public Transform transform => Guarded(gameObject.transform);

    public bool TryGetComponent<T>(out T component) {
      component = Guarded(gameObject).components.OfType<T>().FirstOrDefault();
      return component != null;
    }
  }

  public class MonoBehaviour : Component {
    bool isEnabled = true, isRunning;

    public bool enabled {
      get { return Guarded(isEnabled); }
      set {
        isEnabled = value;
        FollowActivity();
      }
    }

    /// <summary>Returns the method that Unity calls for a message such as "LateUpdate", or null.</summary>
    public T Message<T>(string message) where T : class {
      MethodInfo method = GetType().GetMethod(message, BindingFlags.Instance | BindingFlags.NonPublic);
      return method?.CreateDelegate(typeof(T), this) as T;
    }

    internal void FollowActivity() {
      if (isRunning == (isEnabled && gameObject.activeInHierarchy)) return;
      isRunning = !isRunning;
      Message<Action>(isRunning ? "OnEnable" : "OnDisable")?.Invoke();
    }
  }

  public static class Application {
    public static bool isEditor {
      get { return MainThread.Guarded(editor); }
      set { editor = value; }
    }

    static bool editor;
  }

  public static class Time {
    public static float unscaledDeltaTime { get; set; }
  }

  public static class Debug {
    public static readonly List<string> Lines = new List<string>();

    public static void LogError(object message, Object context) => Lines.Add($"error: {message}");
    public static void LogWarning(object message, Object context) => Lines.Add($"warning: {message}");
  }
}
