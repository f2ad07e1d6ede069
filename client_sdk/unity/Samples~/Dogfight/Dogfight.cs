using Sortie;
using UnityEngine;

namespace SortieSamples {

// Add it to an empty GameObject, and press Play: two teams fight among towers.
public sealed class Dogfight : MonoBehaviour {
  public int shipsPerTeam = 3;

  void Start() {
    gameObject.AddComponent<SortieWorld>().record = true;
    Block("Ground", new Vector3(0, -1, 0), new Vector3(600, 2, 600), Color.gray);
    for (int x = -1; x <= 1; ++x) {
      for (int z = -1; z <= 1; ++z)
        Block("Tower", new Vector3(70 * x, 35, 70 * z), new Vector3(22, 70, 22), Color.white);
    }
    for (int i = 0; i < shipsPerTeam; ++i) {
      float x = 25 * (i - (shipsPerTeam - 1) / 2f);
      AddShip($"Blue {i + 1}", 1, new Vector3(x, 30, -130), 0, Color.blue);
      AddShip($"Red {i + 1}", 2, new Vector3(x, 30, 130), 180, Color.red);
    }
    if (Camera.main != null)
      Camera.main.transform.SetPositionAndRotation(new Vector3(0, 220, -150), Quaternion.AngleAxis(55, Vector3.right));
  }

  static void AddShip(string name, int team, Vector3 position, float headingDeg, Color color) {
    GameObject ship = Block(name, position, new Vector3(5, 2, 7.6f), color);
    ship.transform.rotation = Quaternion.AngleAxis(headingDeg, Vector3.up);
    ship.AddComponent<Rigidbody>().interpolation = RigidbodyInterpolation.Interpolate;
    SortiePilot pilot = ship.AddComponent<SortiePilot>();
    pilot.team = team;
    pilot.engage = true;
    ship.AddComponent<Gun>();
  }

  public static GameObject Block(string name, Vector3 position, Vector3 size, Color color) {
    GameObject block = GameObject.CreatePrimitive(PrimitiveType.Cube);
    block.name = name;
    block.transform.position = position;
    block.transform.localScale = size;
    block.GetComponent<Renderer>().material.color = color;
    return block;
  }
}

}  // namespace SortieSamples
