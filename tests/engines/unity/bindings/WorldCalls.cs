using System;
using System.IO;
using System.Linq;
using System.Runtime.InteropServices;
using Earshot.Runtime;
using static Earshot.Runtime.EarshotCode;
using static Earshot.Runtime.Native;
using static Expect;
using static Program;

/// <summary>The functions of earshot.h that SameAsC leaves out. The callbacks are static, as IL2CPP requires.</summary>
static class WorldCalls {
  static readonly EarshotReader.ReadCallback Read = ReadBake;
  static readonly EarshotReader.CloseCallback Close = CountClose;
  static readonly EarshotAllocator.AllocateCallback Allocate = CountAllocation;
  static readonly EarshotAllocator.ReleaseCallback Release = CountRelease;
  static int closes, allocations, releases;

  public static void Run() {
    EarshotWorld world = OpenWorld();
    NamesAndMessagesAreUtf8(world);
    float dryDb = DryDbAndClose(world);
    byte[] bake = File.ReadAllBytes(level + ".bake");
    GCHandle pin = GCHandle.Alloc(bake, GCHandleType.Pinned);
    Ok(earshot_world_open_memory(pin.AddrOfPinnedObject(), (UIntPtr)bake.Length, out world, out message));
    Equal(DryDbAndClose(world), dryDb);

    var allocator = new EarshotAllocator { allocate = PointerTo(Allocate), release = PointerTo(Release) };
    Ok(earshot_set_allocator(ref allocator, out message));
    var reader = new EarshotReader {
      user = GCHandle.ToIntPtr(pin), size = (ulong)bake.Length, read = PointerTo(Read), close = PointerTo(Close)
    };
    Ok(earshot_world_open_reader(ref reader, out world, out message));
    Equal(DryDbAndClose(world), dryDb);
    Ok(earshot_set_allocator(IntPtr.Zero, out message));
    Equal(closes, 1);
    True(allocations > 0, "the library used the allocator");
    Equal(releases, allocations);
    pin.Free();
  }

  public static IntPtr PointerTo<T>(T callback) => Marshal.GetFunctionPointerForDelegate(callback);

  static void NamesAndMessagesAreUtf8(EarshotWorld world) {
    Contains(Names(world, EarshotNameKind.EARSHOT_NAMES_OF_CATEGORIES), "Gespräch 話");
    Equal(Names(world, EarshotNameKind.EARSHOT_NAMES_OF_STATES), "Kämpfe 戦");
    Equal(Names(world, EarshotNameKind.EARSHOT_NAMES_OF_DOORS), "Tür 門");
    Equal(earshot_world_set_door(world, Utf8.Bytes("Fälltür 🚪"), 1, out message), EARSHOT_UNKNOWN_NAME);
    Contains(message.ToString(), "Fälltür 🚪");
    Equal(earshot_world_open_file(Utf8.Bytes(level + ".fehlt"), out EarshotWorld none, out message), EARSHOT_BAD_BAKE);
    Contains(message.ToString(), "Bürg 城.fehlt");
    Equal(none.pointer, IntPtr.Zero);
    Equal(earshot_world_set_door(world, Utf8.Bytes(null), 1, out message), EARSHOT_BAD_ARGUMENT);
  }

  static string Names(EarshotWorld world, EarshotNameKind kind) {
    var names = new EarshotName[(int)earshot_world_names(world, kind, null, UIntPtr.Zero)];
    earshot_world_names(world, kind, names, (UIntPtr)names.Length);
    return string.Join(", ", names.Select(name => name.ToString()));
  }

  static float DryDbAndClose(EarshotWorld world) {
    byte[] design = File.ReadAllBytes(level + ".design.json");
    Ok(earshot_world_load_design_memory(world, design, (UIntPtr)design.Length, out message));
    Ok(earshot_querier_open(world, out EarshotQuerier querier, out message));
    Ok(earshot_set_cache_budget(querier, (UIntPtr)1000000, out message));
    Ok(earshot_prefetch(querier, Ear, 20, out message));
    True((int)earshot_cache_bytes(querier) > 0, "prefetching fills the cache");
    var source = new EarshotSource { position = Mouth, category = Category.Pointer };
    Ok(earshot_query(querier, Ear, ref source, out EarshotResult result, out message));
    earshot_querier_close(querier);
    earshot_world_close(world);
    return result.mix.dry_db;
  }

  public static void RoomsAreFound(string bake, string roomsJson) {
    Ok(earshot_world_open_file(Utf8.Bytes(bake), out EarshotWorld world, out message));
    True(earshot_world_room_count(world) > 1, "the bake has a room besides the open air");
    Ok(earshot_world_room_at(world, Ear, out int number, out message));
    True(number != EARSHOT_NO_ROOM && number != EARSHOT_OPEN_AIR, "the listener is in a room");
    Ok(earshot_world_describe_room(world, number, out EarshotRoom room, out message));
    Contains(roomsJson, $"\"{room.Name}\"");
    True(room.Name != "" && room.floor_m2 > 10 && room.volume_m3 > 2 * room.floor_m2, "the room has a name and a size");
    earshot_world_close(world);
  }

  static int ReadBake(IntPtr user, ulong offset, IntPtr bytes, UIntPtr count) {
    Marshal.Copy((byte[])GCHandle.FromIntPtr(user).Target, (int)offset, bytes, (int)count);
    return 0;
  }

  static void CountClose(IntPtr user) => ++closes;

  static IntPtr CountAllocation(IntPtr user, UIntPtr size) {
    ++allocations;
    return Marshal.AllocHGlobal((int)size);
  }

  static void CountRelease(IntPtr user, IntPtr memory) {
    ++releases;
    Marshal.FreeHGlobal(memory);
  }
}
