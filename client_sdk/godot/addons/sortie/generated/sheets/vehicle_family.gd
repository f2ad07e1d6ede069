# Generated from proto/ by ./dev generate. Do not edit.
@tool
@abstract
class_name SortieVehicleFamily
extends SortieSheet
## One of several kinds, which extend this.
