"""Which wound, bleeding or bone a device would treat."""

from ..health.wounds import Bleeding
from ..sheet import Officer, Wound
from .formulary import Device
from .surgery import Injury


def points_healed(device: Device, wound: Wound) -> int:
    if wound.internal or (wound.reduced and device.heals_of_worse):
        return 0
    if wound.points <= device.heals:
        return wound.points
    return min(wound.points, device.heals_of_worse)


def wound_for(device: Device, patient: Officer) -> Wound | None:
    """The worst wound that the device can heal."""
    within_reach = [wound for wound in patient.sheet.wounds if points_healed(device, wound)]
    return max(within_reach, key=lambda wound: wound.points, default=None)


def flow_for(device: Device, patient: Officer) -> Bleeding | None:
    """The worst bleeding that the device can treat."""
    flows = patient.effects_of(Bleeding)
    if device.does == "seal":
        flows = [flow for flow in flows if not flow.sealed]
    else:
        flows = [flow for flow in flows if flow.rate <= device.stops]
    return max(flows, key=lambda flow: flow.rate, default=None)


def flow_closed_with(device: Device, patient: Officer, wound: Wound) -> Bleeding | None:
    """The bleeding that stops when the device heals this wound."""
    if points_healed(device, wound) < wound.points:
        return None
    limit = max(device.stops, device.heals)
    flows = patient.effects_of(Bleeding)
    return next((flow for flow in flows if flow.wound == wound.number and flow.rate <= limit), None)


def bone_for(device: Device, patient: Officer, medic: Officer, name: str) -> Injury | None:
    """The worst bone injury that the charge is enough for, else the worst."""
    charge = medic.kit.get(name, 0)
    bones = [injury for injury in patient.effects_of(Injury) if injury.part == "bone"]
    return max(
        bones, key=lambda b: (charge_for(device, b.fracture) <= charge, b.level), default=None
    )


def charge_for(device: Device, task: str) -> int:
    return next((cost for spent_on, cost in device.spends.items() if spent_on == task), 0)
