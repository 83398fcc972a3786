import QtQuick
import Lockstep

// The waiters for whatever is in the bay on its right.
Bay {
    property int waiters
    property bool counted: false // they are too many to come here

    help: qsTr("Threads that burn a CPU waiting for the lock, in the order of their tickets. The next is on the right.")
    note: counted ? String(waiters) : ""
    fromRight: true
    color: waiters > 0 ? Theme.waitingWash : "transparent"
    outline: waiters > 0 ? Theme.waiting : Theme.line
}
