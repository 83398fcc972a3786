import QtQuick
import Lockstep

// A thread, which glides to its place in one of the scene's bays.
Item {
    id: self

    required property Player player
    required property list<Bay> bays // in the order of the view's enumeration
    required property bool settled
    property bool crowded: false // it stays at home, so a mark has to say what it does
    required property int thread
    required property string label
    required property int hue
    required property string status
    required property int bay
    required property int slot
    required property int tone
    required property bool alarm

    readonly property Bay home: bays[bay]
    readonly property point centre: home.centreOf(slot)
    readonly property bool marked: tone === BayView.Waiting || tone === BayView.Holding

    x: centre.x
    y: centre.y

    Behavior on x {
        enabled: self.settled

        Glide {
        }
    }

    Behavior on y {
        enabled: self.settled

        Glide {
        }
    }

    // In a crowd: a square for the holder, and a bar under each waiter.
    Box {
        x: -width / 2
        y: self.tone === BayView.Holding ? -width / 2 : width / 2 - height
        width: self.home.pitch
        height: self.tone === BayView.Holding ? width : 4
        visible: self.marked && self.crowded
        radius: 2
        color: self.tone === BayView.Holding ? Theme.holding : Theme.waiting
    }

    Token {
        id: token

        x: -size / 2
        y: -size / 2
        size: self.home.pitch - (self.home.pitch > 28 ? 6 : 2)
        opacity: self.tone === BayView.Asleep ? 0.7 : 1
        player: self.player
        thread: self.thread
        hue: self.hue
        text: self.label
        status: self.status
    }

    Note {
        x: -width / 2
        y: token.size / 2 + 3
        visible: self.home.roomy
        text: self.status
        color: self.alarm ? Theme.danger : Theme.muted
        font.pixelSize: Theme.labelFont
        font.weight: Font.DemiBold
    }
}
