"""Builds one scene in Blender and exports it in four formats.

Blender's own triangles are written beside them as expected.obj.
Usage: blender -b --factory-startup -P blender_scene.py -- FOLDER
"""
import math
import sys
from pathlib import Path

import bpy


def new_mesh(name, points, faces, materials):
    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata(points, [], faces)
    for material in materials:
        mesh.materials.append(bpy.data.materials[material])
    for face in mesh.polygons:
        face.material_index = face.index % len(materials)
    return mesh


def new_object(name, data, at, turn_deg=(0, 0, 0), scale=(1, 1, 1),
               parent=None):
    made = bpy.data.objects.new(name, data)
    bpy.context.scene.collection.objects.link(made)
    made.parent = parent
    made.location = at
    made.rotation_euler = [math.radians(angle) for angle in turn_deg]
    made.scale = scale
    return made


def upright(name, outline, material):
    points = [(x, 0, z) for x, z in outline]
    return new_mesh(name, points, [range(len(points))], [material])


def add_posed_objects(wall, wing):
    """Adds a wall with a shape key, and a wall that a bone moves."""
    raised = new_object("Raised", wall.copy(), (0, 30, 0))
    raised.shape_key_add(name="Basis")
    key = raised.shape_key_add(name="Tall")
    for point in key.data:
        point.co.z *= 2
    key.value = 0.5

    rig = new_object("Rig", bpy.data.armatures.new("Rig"), (0, 40, 0))
    bpy.context.view_layer.objects.active = rig
    bpy.ops.object.mode_set(mode="EDIT")
    rig.data.edit_bones.new("Hinge").tail = (0, 0, 1)
    bpy.ops.object.mode_set(mode="OBJECT")
    rig.pose.bones["Hinge"].rotation_mode = "XYZ"
    rig.pose.bones["Hinge"].rotation_euler = (0, 0.7, 0)
    gate = new_object("Gate", wing.copy(), (1, 0, 0), parent=rig)
    everything = range(len(gate.data.vertices))
    gate.vertex_groups.new(name="Hinge").add(everything, 1, "REPLACE")
    gate.modifiers.new("Skin", "ARMATURE").object = rig


def build_scene():
    """Returns the object that is hidden."""
    bpy.ops.wm.read_factory_settings(use_empty=True)
    for name in ["Brick", "Carpet", "Glass"]:
        bpy.data.materials.new(name)
    doorway = upright("Doorway", [
        (2.4, 0), (2.4, 2.2), (3.6, 2.2), (3.6, 0), (6, 0), (6, 2.2), (6, 3),
        (3.6, 3), (2.4, 3), (0, 3), (0, 2.2), (0, 0)], "Brick")
    comb = upright("Comb", [
        (0, 0), (5, 0), (5, 3), (4, 3), (4, 1), (3, 1), (3, 3), (2, 3),
        (2, 1), (1, 1), (1, 3), (0, 3)], "Glass")
    box = new_mesh(
        "Box", [(x, y, z) for x in (0, 1) for y in (0, 2) for z in (0, 3)],
        [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4),
         (1, 5, 7, 3)], ["Brick", "Carpet"])

    wing = new_object("Wing", None, (3, 1, 0), (0, 0, 30), (2, 2, 2))
    mirror = new_object("Mirror", None, (-8, 0, 1), (10, 0, -50), (-1, 1, 1))
    new_object("Wall", doorway, (0, 0, 0))
    new_object("Wing wall", doorway, (1, 4, 0), (0, 0, 90), (1, 1, 1.5), wing)
    crate = new_object("Crate", box, (2, 2, 0), (20, 30, 40), parent=mirror)
    new_object("Battlement", comb, (0, 6, 0), (0, 0, 15), (1, -1, 1), crate)
    new_object("Squashed crate", box, (12, -6, 0), (0, 0, 70), (-2, -1, -0.5))
    rug = new_object("Rug wall", doorway, (0, -12, 0))
    rug.material_slots[0].link = "OBJECT"
    rug.material_slots[0].material = bpy.data.materials["Carpet"]
    add_posed_objects(doorway, comb)
    return new_object("Blockout", box.copy(), (20, 20, 0))


def write_expected(path, hidden):
    """Writes the visible triangles in world space, with Y up."""
    lines = []
    graph = bpy.context.evaluated_depsgraph_get()
    for original in bpy.context.scene.objects:
        if original.type != "MESH" or original == hidden:
            continue
        mesh = original.evaluated_get(graph).to_mesh()
        mesh.calc_loop_triangles()
        world = original.matrix_world
        for triangle in mesh.loop_triangles:
            slot = original.material_slots[triangle.material_index]
            lines.append(f"usemtl {slot.material.name}")
            for index in triangle.vertices:
                x, y, z = world @ mesh.vertices[index].co
                lines.append(f"v {x} {z} {-y}")
            is_mirrored = world.determinant() < 0
            lines.append("f -1 -2 -3" if is_mirrored else "f -3 -2 -1")
    path.write_text("\n".join(lines))


def main():
    folder = Path(sys.argv[-1])
    hidden = build_scene()
    write_expected(folder / "expected.obj", hidden)
    hidden.hide_viewport = True
    bpy.ops.export_scene.fbx(filepath=str(folder / "scene.fbx"),
                             bake_anim=False, use_mesh_modifiers=False)
    # The other exporters cannot mark an object as hidden.
    bpy.data.objects.remove(hidden)
    bpy.ops.export_scene.gltf(filepath=str(folder / "scene.glb"),
                              export_current_frame=True)
    bpy.ops.wm.obj_export(filepath=str(folder / "scene.obj"))
    if bpy.app.build_options.collada:
        # Blender's Collada exporter does not write a skin's pose.
        bpy.data.objects.remove(bpy.data.objects["Gate"])
        write_expected(folder / "expected-dae.obj", None)
        bpy.ops.wm.collada_export(filepath=str(folder / "scene.dae"),
                                  include_shapekeys=True)


main()
