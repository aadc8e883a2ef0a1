//! A copy pays a page fault for each page of its parent's that it writes to, and `malloc` would
//! scatter its allocations over all the gaps in the parent's heap.

/// Gaps that add up to less cost a copy little.
const TOLERATED: usize = 256 << 10;
/// Below the size from which `malloc` maps memory of its own.
const LARGEST_PLUG: usize = 64 << 10;
const SMALLEST_PLUG: usize = 16;

/// Fills the gaps for good, so that each copy allocates side by side at the heap's end.
pub fn plug_gaps() {
    // SAFETY: both calls only read the allocator's state.
    let (heap, end) = unsafe { (libc::mallinfo(), libc::sbrk(0) as usize) };
    let (free, at_end) = (heap.fordblks as usize, heap.keepcost as usize);
    if free.saturating_sub(at_end) < TOLERATED {
        return;
    }
    let last_gap = end.saturating_sub(at_end);
    // Another allocator may be in use, whose addresses say nothing.
    let mut room = free;
    for size in std::iter::successors(Some(LARGEST_PLUG), |&size| (size > SMALLEST_PLUG).then_some(size / 2)) {
        while let Some(left) = room.checked_sub(size) {
            // SAFETY: the memory is never used, and is freed at most once.
            unsafe {
                let plug = std::hint::black_box(libc::malloc(size));
                if plug.is_null() || plug as usize >= last_gap {
                    libc::free(plug);
                    break;
                }
            }
            room = left;
        }
    }
}
