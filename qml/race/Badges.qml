pragma ComponentBehavior: Bound
import QtQuick
import Lockstep

// A few actors, and a count of the rest.
Row {
    id: badges

    required property Stepper stepper
    property var hues: []
    property int most: 3

    visible: hues.length > 0
    spacing: Theme.lineGap

    Repeater {
        model: Math.min(badges.hues.length, badges.most)

        Badge {
            required property int index

            stepper: badges.stepper
            hue: badges.hues[index] ?? 0
            size: 17
        }
    }

    Note {
        visible: badges.hues.length > badges.most
        text: "+" + (badges.hues.length - badges.most)
    }
}
