#include "core/bake/rays/ray_caster.h"

#include <embree3/rtcore.h>

#include <fmt/format.h>
#include <numeric>

#include "core/base/error.h"

namespace earshot {
namespace {

RTCRay embree_ray(Vec3 origin, Vec3 direction, float end) {
  return {origin.x, origin.y, origin.z, 0, direction.x, direction.y, direction.z, 0, end, ~0U, 0, 0};
}

void throw_if_failed(RTCDevice device) {
  const RTCError error = rtcGetDeviceError(device);
  if (error == RTC_ERROR_OUT_OF_MEMORY) throw std::bad_alloc();
  if (error != RTC_ERROR_NONE)
    throw Error(fmt::format("Embree cannot index the level (error {})", static_cast<int>(error)));
}

RTCDevice new_embree_device() {
  // Without oneTBB, as on Windows, Embree would pin its threads to cores.
  RTCDevice device = rtcNewDevice("set_affinity=0");
  throw_if_failed(device);
  return device;
}

}  // namespace

RayCaster::RayCaster(const Mesh& mesh)
    : mesh_(mesh), device_(new_embree_device(), rtcReleaseDevice), scene_(rtcNewScene(device_.get()), rtcReleaseScene) {
  // The robust mode keeps rays from slipping through the edge that two triangles share.
  rtcSetSceneFlags(scene_.get(), RTC_SCENE_FLAG_ROBUST);
  const size_t count = mesh.triangles.size();
  const std::shared_ptr<RTCGeometryTy> geometry(rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_TRIANGLE),
                                                rtcReleaseGeometry);
  auto* corners = static_cast<Triangle*>(
      rtcSetNewGeometryBuffer(geometry.get(), RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, sizeof(Vec3), 3 * count));
  auto* indices = static_cast<uint32_t*>(
      rtcSetNewGeometryBuffer(geometry.get(), RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, 3 * sizeof(uint32_t), count));
  throw_if_failed(device_.get());
  std::ranges::copy(mesh.triangles, corners);
  std::iota(indices, indices + 3 * count, 0U);
  rtcCommitGeometry(geometry.get());
  rtcAttachGeometry(scene_.get(), geometry.get());
  rtcCommitScene(scene_.get());
  throw_if_failed(device_.get());
}

std::optional<RayHit> RayCaster::first_hit(Vec3 origin, Vec3 unit_direction, float range_m) const {
  RTCIntersectContext context;
  rtcInitIntersectContext(&context);
  RTCRayHit query{embree_ray(origin, unit_direction, range_m), {}};
  query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
  rtcIntersect1(scene_.get(), &context, &query);
  if (query.hit.geomID == RTC_INVALID_GEOMETRY_ID) return std::nullopt;
  // Embree's own distance and normal depend on the processor in their last bits, and a traced ray magnifies that.
  const Triangle& triangle = mesh_.triangles[query.hit.primID];
  const glm::dvec3 corner(triangle[0]);
  const glm::dvec3 across = glm::cross(glm::dvec3(triangle[1]) - corner, glm::dvec3(triangle[2]) - corner);
  const double approach = glm::dot(across, glm::dvec3(unit_direction));
  const uint32_t material = mesh_.triangle_materials[query.hit.primID];
  if (approach == 0) return RayHit{query.ray.tfar, -unit_direction, material};
  const auto distance_m = static_cast<float>(glm::dot(across, corner - glm::dvec3(origin)) / approach);
  return RayHit{std::clamp(distance_m, 0.0F, range_m), Vec3(across / std::copysign(glm::length(across), -approach)),
                material};
}

bool RayCaster::is_clear(Vec3 from, Vec3 to) const {
  RTCIntersectContext context;
  rtcInitIntersectContext(&context);
  RTCRay ray = embree_ray(from, to - from, 1);
  rtcOccluded1(scene_.get(), &context, &ray);
  return ray.tfar >= 0;
}

}  // namespace earshot
