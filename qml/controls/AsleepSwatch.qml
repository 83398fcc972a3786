import QtQuick
import Lockstep

// The timeline's legend for a thread that sleeps.
Swatch {
    text: qsTr("asleep")
    colour: Theme.muted
    thickness: 3
    broken: true
}
