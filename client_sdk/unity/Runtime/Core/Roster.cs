using System.Collections.Generic;

namespace Sortie {

// Gives ships their ids, and finds them again by those.
sealed class Roster<Member> where Member : class {
  // The ids below it are the game's to choose.
  public const int FirstPickedId = 1000;

  readonly Dictionary<ulong, Member> members = new Dictionary<ulong, Member>();
  ulong nextId = FirstPickedId;

  // An id of 0 picks one that no ship has had.
  public ulong Add(Member member, int wantedId) {
    if (wantedId < 0 || wantedId >= FirstPickedId) {
      throw new SortieException(Status.InvalidArgument,
          $"its Fixed Id is {wantedId}; give 1 to {FirstPickedId - 1}, or 0 to have one picked");
    }
    ulong id = wantedId == 0 ? nextId++ : (ulong)wantedId;
    if (members.ContainsKey(id)) {
      throw new SortieException(Status.InvalidArgument,
          $"another ship has the Fixed Id {id}; give each its own, or 0 to have one picked");
    }
    members.Add(id, member);
    return id;
  }

  public void Remove(ulong id) => members.Remove(id);
  public Member Find(ulong id) => members.TryGetValue(id, out Member member) ? member : null;
}

}  // namespace Sortie
